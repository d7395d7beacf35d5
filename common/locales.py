"""A language as data, and the languages that are shipped."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

FOLDER = Path(__file__).with_name("languages")
LANGUAGES = ("en", *sorted(file.stem for file in FOLDER.glob("*.po")))
PLACEHOLDER = re.compile(r"\{(\w+)\}")


@dataclass(frozen=True)
class Language:
    """A locale, and what its phrases become."""

    code: str = "en"  # as in de-CH
    # By English phrase, the singular for one with a number: the forms, and how to choose one.
    translations: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    plural_rule: str = "n != 1"
    overrides: Mapping[str, str] = field(default_factory=dict)

    @property
    def locale(self) -> str:
        return self.code.replace("-", "_")
