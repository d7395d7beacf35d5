"""Reading gettext catalogs and a user's own phrases. See docs/reference/languages.md."""

import codecs
import functools
import gettext
import io
import os
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import pofile
from babel.messages.catalog import Catalog as PoFile
from babel.messages.catalog import Message

from tilefolio.common.confinement import named_file
from tilefolio.common.errors import InputError, suggestion, warn
from tilefolio.common.limits import FILE_BYTES
from tilefolio.common.locales import FOLDER, LANGUAGES, PLACEHOLDER, Language
from tilefolio.common.output import replacing
from tilefolio.common.textfile import plain_text, read_start, read_text
from tilefolio.common.yamlfile import node_of, read_yaml
from tilefolio.common.yamlnode import Node, shortened

_CHARSET = re.compile(rb'Content-Type:[^"]*?charset=\s*([\w.:-]+)', re.IGNORECASE)
_UNICODE_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)

plural_form: Callable[[str], Callable[[int], int]] = functools.cache(gettext.c2py)


def load_language(name: str | PathLike[str]) -> Language:
    """The language of a code such as de or de-CH, or of a .po file."""
    if Path(name).suffix.lower() == ".po":
        return _own(named_file(name))
    locale = _locale(os.fspath(name))
    if locale.language not in LANGUAGES:
        raise InputError(
            f"there is no translation into {locale.english_name}. Choose from: "
            f"{', '.join(LANGUAGES)}. Or start your own: tilefolio new {locale}.po"
        )
    return replace(_shipped(locale.language), code=str(locale).replace("_", "-"))


def _locale(code: str, file: str | PathLike[str] | None = None) -> Locale:
    try:
        return Locale.parse(code.strip().replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        cause = f"'{shortened(code)}' is no language code. {suggestion(code, LANGUAGES)}"
        raise InputError(cause, file) from None


def forms_of(text: str | Iterable[str] | None) -> tuple[str, ...]:
    """A message's English or translated text, which has several forms if it holds a number."""
    return (text,) if isinstance(text, str) else tuple(text or ())


@functools.cache
def shipped_file(code: str) -> PoFile:
    with (FOLDER / f"{code}.po").open("rb") as stream:
        return pofile.read_po(stream)


def all_phrases() -> list[Message]:
    """Every shipped catalog holds them all."""
    return [message for message in shipped_file(LANGUAGES[1]) if message.id]


def _translated(file: PoFile) -> list[Message]:
    return [each for each in file if each.id and all(forms_of(each.string)) and not each.fuzzy]


@functools.cache
def _shipped(code: str) -> Language:
    if code == "en":
        return Language()
    file = shipped_file(code)
    found = {forms_of(each.id)[0]: forms_of(each.string) for each in _translated(file)}
    return Language(code, found, file.plural_expr)


def _po_text(path: str | PathLike[str]) -> str:
    """The file in the charset that its header declares. A byte-order mark overrules the header."""
    data = read_start(path, FILE_BYTES.most + 1)
    FILE_BYTES.check(len(data), path)
    declared = _CHARSET.search(data)
    if data.startswith(_UNICODE_MARKS) or not declared or declared[1] == b"CHARSET":
        return read_text(path)
    charset, line = declared[1].decode(), data.count(b"\n", 0, declared.start()) + 1
    advice = "Save it as UTF-8, with charset=UTF-8 in its header."
    try:
        text = data.decode(charset)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"this is not {charset}, as the header says. {advice}", path, line
        ) from None
    except (LookupError, UnicodeError):
        raise InputError(f"'{shortened(charset)}' is no charset. {advice}", path, line) from None
    as_utf_8 = data.decode(errors="replace")
    if as_utf_8 != text and as_utf_8.encode() == data:
        raise InputError(f"says {charset}, but reads as UTF-8 too. {advice}", path, line)
    plain_text(text, path)  # only for its checks: a translation's no-break spaces must stay
    return text


def _own(path: str | PathLike[str]) -> Language:
    text = _po_text(path)
    try:
        file = pofile.read_po(io.StringIO(text, newline=None), abort_invalid=True)
        plural_form(file.plural_expr)(1)
    except pofile.PoFileError as error:
        cause = f"this is not a line of a .po file: {shortened(str(error.line))}"
        raise InputError(cause, path, error.lineno + 1) from None
    except (ValueError, LookupError, ArithmeticError, SyntaxError) as error:
        raise InputError(f"its header can't be read: {error}", path) from None
    if not file.locale_identifier:
        raise InputError('its header names no language. Add a line like "Language: sv\\n".', path)
    locale = _locale(file.locale_identifier, path)
    found = dict(_shipped(locale.language).translations if locale.language in LANGUAGES else {})
    for message in _translated(file):
        english, forms = forms_of(message.id), forms_of(message.string)
        if fault := stray_placeholder(english, forms):
            raise InputError(fault, path, message.lineno)
        found[english[0]] = forms
    missing = [first for each in all_phrases() if (first := forms_of(each.id)[0]) not in found]
    if missing and locale.language not in LANGUAGES:
        example = shortened(missing[0])
        warn(f"phrases left in English: {len(missing)}, such as '{example}'.", path)
    return Language(str(locale).replace("_", "-"), found, file.plural_expr)


def stray_placeholder(english: Iterable[str], forms: Iterable[str]) -> str | None:
    """A sentence on a placeholder that nothing will fill, if a translation has one."""
    known = sorted(set(PLACEHOLDER.findall(" ".join(english))))
    for name in PLACEHOLDER.findall(" ".join(forms)):
        if name not in known:
            offered = ", ".join(f"{{{each}}}" for each in known) or "none"
            return f"{{{name}}} is not a placeholder of this phrase. It has {offered}."
    return None


def with_phrases(
    language: Language, phrases: Mapping[str, str] | str | PathLike[str] | Node
) -> Language:
    """The language with single phrases replaced. Each is given in English, or as it is printed."""
    if isinstance(phrases, Mapping):
        phrases = node_of(dict(phrases), "phrases")
    root = phrases if isinstance(phrases, Node) else read_yaml(named_file(phrases))
    known: dict[str, tuple[str, ...]] = {}
    for message in all_phrases():
        english = forms_of(message.id)
        known |= dict.fromkeys((*english, *language.translations.get(english[0], ())), english)
    # Nobody types the no-break spaces that keep a number with its word.
    typed = {" ".join(phrase.split()): phrase for phrase in known}
    overrides = dict(language.overrides)
    for key, node in root.entries().items():
        if (phrase := typed.get(" ".join(key.split()))) is None:
            hint = suggestion(key, typed)
            hint = hint if hint.endswith("?") else "`tilefolio new en.po` lists them all."
            raise node.error(f"'{shortened(key)}' is not a phrase that is printed. {hint}")
        if fault := stray_placeholder(known[phrase], [node.text()]):
            raise node.error(fault)
        overrides[phrase] = node.text()
    return replace(language, overrides=overrides)


def new_translation(path: Path) -> Path:
    """Write a catalog to fill in or to edit, for the language whose code is the file's name."""
    if path.exists():
        raise InputError("exists already, and was left as it is. Choose another name.", path)
    locale = _locale(path.stem, path)
    known = _shipped(locale.language).translations if locale.language in LANGUAGES else {}
    file = PoFile(locale, project="Tilefolio", header_comment="", fuzzy=False)
    if known:  # Babel's rule may have a form for millions, which would be left empty
        file.mime_headers = [("Plural-Forms", shipped_file(locale.language).plural_forms)]
    for each in all_phrases():
        forms = known.get(forms_of(each.id)[0], ("",))
        file.add(
            each.id, forms if each.pluralizable else forms[0], auto_comments=each.auto_comments
        )
    with replacing(path) as stream:
        pofile.write_po(stream, file, width=100)
    return path
