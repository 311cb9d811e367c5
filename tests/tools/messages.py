"""`make messages`: brings each app's Spanish catalogue up to date, and compiles it.

It uses Babel, so that nobody needs GNU gettext.
"""

from io import BytesIO

from babel.messages import Catalog, mofile, pofile
from babel.messages.extract import extract
from django.utils.translation.template import templatize
from jinja2.ext import babel_extract

from tests.support.environment import ROOT

# `Text` is how code that does not know Django marks a sentence.
_KEYWORDS = {
    **dict.fromkeys(("_", "gettext", "gettext_lazy", "translate", "Text")),
    "ngettext": (1, 2),
    **dict.fromkeys(("pgettext", "pgettext_lazy"), ((1, "c"), 2)),
}
_HEADER = rb"""# Spanish, translated by a language model.
msgid ""
msgstr ""
"Project-Id-Version: gameportal 1\n"
"Report-Msgid-Bugs-To: \n"
"Last-Translator: \n"
"Language-Team: \n"
"Plural-Forms: nplurals=2; plural=(n != 1);\n"
"Content-Type: text/plain; charset=utf-8\n"
"""
# Each has a catalogue of its own, by the name of its folder.
APPS = {path.parent.name: path.parent for path in sorted(ROOT.glob("*/apps.py"))}


def catalogue_path(app):
    return APPS[app] / "locale" / "es" / "LC_MESSAGES" / "django.po"


def _sources(app):
    """A folder of templates belongs to the app of its name, and any other to the portal."""
    for path in sorted(APPS[app].rglob("*.py")):
        yield "python", path.read_text()
    for path in sorted((ROOT / "templates").rglob("*")):
        folder = path.relative_to(ROOT / "templates").parts[0]
        if path.is_file() and app == (folder if folder in APPS else "gameportal"):
            text = path.read_text()
            if path.suffix == ".jinja":
                yield babel_extract, text
            else:
                yield "python", "\n".join(map(str.strip, templatize(text).splitlines()))


def marked(app):
    """A catalogue of the sentences in the source, with no translations."""
    catalogue = Catalog(locale="es")
    for method, source in _sources(app):
        for _, message, _, context in extract(method, BytesIO(source.encode()), _KEYWORDS):
            catalogue.add(message, context=context)
    return catalogue


def stored(app):
    with catalogue_path(app).open("rb") as file:
        return pofile.read_po(file, locale="es")


def compiled(catalogue):
    content = BytesIO()
    mofile.write_mo(content, catalogue)
    return content.getvalue()


def is_translated(message):
    return all(message.string if message.pluralizable else [message.string])


def _new_catalogue():
    return pofile.read_po(BytesIO(_HEADER), locale="es")


def update(app, known):
    path = catalogue_path(app)
    path.parent.mkdir(parents=True, exist_ok=True)
    catalogue = stored(app) if path.exists() else _new_catalogue()
    catalogue.update(marked(app), no_fuzzy_matching=True, update_creation_date=False)
    for message in catalogue:
        if message.id and not is_translated(message):
            message.string = known.get((message.id, message.context), message.string)
    with path.open("wb") as file:
        pofile.write_po(file, catalogue, width=100, ignore_obsolete=True)
    path.with_suffix(".mo").write_bytes(compiled(stored(app)))
    missing = sum(1 for message in catalogue if message.id and not is_translated(message))
    print(f"{path.relative_to(ROOT)}: {missing} to translate")


if __name__ == "__main__":
    # A sentence that moves to another app takes its translation along.
    catalogues = [stored(name) for name in APPS if catalogue_path(name).exists()]
    translations = {(m.id, m.context): m.string for c in catalogues for m in c if is_translated(m)}
    for name in APPS:
        update(name, translations)
