from sphinx_pendulum._cli import main

raise SystemExit(main())
