"""Makes ``python -m sphinx_pendulum`` run the ``sphinx-pendulum`` command."""

from sphinx_pendulum._cli import main

raise SystemExit(main())
