"""The MkDocs plugin ``sphinx-pendulum``: its settings, stylesheet, cache and messages."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from mkdocs.config.config_options import Type
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin
from mkdocs.structure.files import File

from sphinx_pendulum._hosts.blocks import Block, Message, draw_block
from sphinx_pendulum._hosts.fences import line_of_block
from sphinx_pendulum._hosts.python_markdown import FigureExtension
from sphinx_pendulum._pipeline.cache import FolderCache, digest
from sphinx_pendulum._render.html.css_files import read_css
from sphinx_pendulum._render.html.page import fragments
from sphinx_pendulum._render.html.stylesheet import stylesheet
from sphinx_pendulum._request.site import read_site

_logger = logging.getLogger("mkdocs.plugins.sphinx_pendulum")


class Plugin(BasePlugin):
    """Draws the fenced blocks of every page. MkDocs calls the methods that begin with ``on_``."""

    config_scheme = (
        ("pendulum_defaults", Type(dict, default={})),
        ("pendulum_presets", Type(dict, default={})),
        ("pendulum_strict", Type(bool, default=False)),
    )
    _is_dirty = False
    _server: Any = None

    def on_startup(self, *, command: str, dirty: bool) -> None:
        """Notes whether pages may be skipped. With this method, the plugin outlives a rebuild."""
        self._is_dirty = dirty
        self._watched: set[Path] = set()

    def on_config(self, config: Any) -> None:
        """Reads the settings, and adds the extension to Markdown."""
        language = str(config.theme.get("language") or config.theme.locale)
        self._site, problems = read_site(
            language, self.config["pendulum_defaults"], self.config["pendulum_presets"]
        )
        if problems:
            raise PluginError("\n".join(f"sphinx-pendulum: {problem}" for problem in problems))
        settings = Path(config.config_file_path or "mkdocs.yml").absolute()
        self._cache = FolderCache(settings.parent / ".cache" / "sphinx-pendulum" / settings.stem)
        self._docs = Path(config.docs_dir)
        self._files: set[Path] = set()
        self._reported: set[Message] = set()
        config.markdown_extensions.append(FigureExtension(self._draw, _numbers_figures(config)))

    def on_files(self, files: Any, *, config: Any) -> None:
        """Adds the stylesheet before the author's own, under a name that changes with its text."""
        css = stylesheet() + read_css("mkdocs")
        name = f"assets/sphinx-pendulum.{digest(css)[:8]}.css"
        files.append(File.generated(config, name, content=css))
        config.extra_css.insert(0, name)

    def on_post_build(self, *, config: Any) -> None:
        """Deletes what no page needs from the cache, and watches any newly named files."""
        if not self._is_dirty:
            self._cache.prune(self._cache.used)
        if self._server:
            self.on_serve(self._server)

    def on_serve(self, server: Any, **_: object) -> None:
        """Has the preview rebuilt when a named file changes. MkDocs watches only its own folder."""
        self._server = server
        for path in {file.resolve() for file in self._files} - self._watched:
            if path.is_file() and not path.is_relative_to(self._docs.resolve()):
                self._watched.add(path)
                server.watch(str(path))

    def _draw(self, md: Any, texts: Sequence[str]) -> Block[tuple[str, str]]:
        """Draws the last of these blocks of the page in ``md``, and logs its messages."""
        # The parser knows its page even where no event names it, as for the excerpts of a blog.
        file = md.treeprocessors["relpath"].file
        block = draw_block(
            texts[-1],
            fragments,
            page=_short_path(Path(file.abs_src_path or self._docs / file.src_uri)),
            line=line_of_block(file.content_string, texts),
            place=f"{file.src_uri}#{len(texts)}",
            cache=self._cache,
            site=self._site,
        )
        self._files.update(block.files)
        for message in block.messages:
            if message in self._reported:
                continue
            self._reported.add(message)
            if message.level == "advice" and not self.config["pendulum_strict"]:
                _logger.info("%s: advice: %s", message.place, message.text)
            else:
                _logger.warning("%s", message)
        return block


def _numbers_figures(config: Any) -> bool:
    """Returns whether the site has pymdownx's numbered captions."""
    name = "pymdownx.blocks.caption"
    types = config.mdx_configs.get(name, {}).get("types", ["figure-caption"])
    names = [kind["name"] if isinstance(kind, dict) else kind for kind in types]
    return name in config.markdown_extensions and "figure-caption" in names


def _short_path(path: Path) -> Path:
    """Returns the path as seen from the working folder, if it lies in there."""
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
