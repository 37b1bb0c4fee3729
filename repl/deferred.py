"""What not every run needs, imported on first use so that start-up stays short.

Use it through this module, as in `deferred.cell_len(text)`. `click` and `inference` are here so
that they are imported only after `cli.launch` has set the garbage collector.
"""

from typing import TYPE_CHECKING

from kb.support.lazy_exports import lazy_exports

if TYPE_CHECKING:
    from importlib.metadata import version as version
    from traceback import format_exception as format_exception

    import click as click
    from prompt_toolkit import PromptSession as PromptSession
    from prompt_toolkit.completion import WordCompleter as WordCompleter
    from prompt_toolkit.shortcuts import CompleteStyle as CompleteStyle
    from rich.cells import cell_len as cell_len
    from rich.console import Console as Console
    from rich.control import Control as Control
    from rich.progress_bar import ProgressBar as ProgressBar
    from rich.segment import ControlType as ControlType
    from rich.text import Text as Text

    import inference as inference
    from kb.data_values import (
        csv_cell as csv_cell,
        csv_line as csv_line,
        csv_template as csv_template,
        json_template as json_template,
    )
else:
    __getattr__, __dir__, __all__ = lazy_exports(
        __name__,
        {
            "importlib.metadata": "version",
            "traceback": "format_exception",
            "click": "click",
            "prompt_toolkit": "PromptSession",
            "prompt_toolkit.completion": "WordCompleter",
            "prompt_toolkit.shortcuts": "CompleteStyle",
            "rich.cells": "cell_len",
            "rich.console": "Console",
            "rich.control": "Control",
            "rich.progress_bar": "ProgressBar",
            "rich.segment": "ControlType",
            "rich.text": "Text",
            "inference": "inference",
            "kb.data_values": "csv_cell csv_line csv_template json_template",
        },
    )
