import io
import os
import re
import subprocess
import sys
from textwrap import dedent

from jinja2 import BytecodeCache
from sphinx import locale
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils
from support import soup


class CompiledTemplates(BytecodeCache):
    """Keeps a theme's templates between builds, since compiling them takes most of a small one."""

    def __init__(self):
        self.codes = {}

    def load_bytecode(self, bucket):
        bucket.code = self.codes.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self.codes[bucket.key, bucket.checksum] = bucket.code


COMPILED_TEMPLATES = CompiledTemplates()


class Project:
    """A real Sphinx project in a folder with an awkward name."""

    def __init__(self, folder):
        self.folder = folder / "Übung 1"
        self.source = self.folder / "source"
        self.doctrees = self.folder / "doctrees"
        self.configure()

    def configure(self, *extensions, **values):
        values = {"project": "Course", "extensions": ["sphinx_pendulum", *extensions]} | values
        self.write("conf.py", "".join(f"{name} = {value!r}\n" for name, value in values.items()))

    def write(self, name, text):
        path = self.source / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(dedent(text).lstrip("\n"), "utf-8")

    def build(self, builder="html"):
        """Builds in this process and returns the warnings."""
        warnings, self.status = io.StringIO(), io.StringIO()
        locale.translators.clear()  # Sphinx keeps one language per process.
        with patch_docutils(self.source), docutils_namespace():
            folders = self.source, self.source, self.folder / builder, self.doctrees
            app = Sphinx(*folders, builder, status=self.status, warning=warnings)
            if hasattr(app.builder, "templates"):
                app.builder.templates.environment.bytecode_cache = COMPILED_TEMPLATES
            app.build()
        return re.sub(r"\x1b\[[\d;]*m", "", warnings.getvalue())

    def command(self, builder="html", *flags, output=None):
        # Sphinx itself refuses to share doctrees with gettext.
        doctrees = self.folder / "gettext-doctrees" if builder == "gettext" else self.doctrees
        folders = ["-d", doctrees, self.source, self.folder / (output or builder)]
        return [
            sys.executable,
            "-m",
            "sphinx",
            "-W",
            "--keep-going",
            "-b",
            builder,
            *flags,
            *folders,
        ]

    def run(self, builder="html", *flags, **environment):
        """Builds as a user would, under -W."""
        command = self.command(builder, *flags)
        return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)

    def page(self, name="index", builder="html", only=None):
        return soup((self.folder / builder / f"{name}.html").read_text("utf-8"), only)

    def page_without_pictures(self, only=None):
        """Is much quicker to parse, where the first page has many figures."""
        html = (self.folder / "html/index.html").read_text("utf-8")
        return soup(re.sub(r"(?s)<svg\b.*?</svg>|<(input|label)\b[^>]*>|</label>", "", html), only)
