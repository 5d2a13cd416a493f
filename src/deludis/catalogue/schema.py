"""The form of a rule file, format 1."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from deludis._errors import suggestion
from deludis._text import as_name, printable
from deludis.catalogue.families import family_of

FORMAT = 1
SUPPORTS = {
    "stated": "the text says so",
    "inferred": "the text implies it, or can be read so",
    "fitted": "chosen because it reproduces a figure in the text",
    "borrowed": "taken from a related game",
    "convention": "the text is silent, and a game cannot be finished without a rule",
}


def _name(given: object) -> object:
    return as_name(given) if isinstance(given, str) else given


def _page(given: object) -> object:
    if isinstance(given, list):
        return ", ".join(map(str, given))
    return str(given) if type(given) is int else given


def _one_line(text: str) -> str:
    return " ".join(printable(text).split())


Text = Annotated[str, AfterValidator(_one_line)]
Page = Annotated[Text, BeforeValidator(_page)]
Support = Annotated[
    Literal["stated", "inferred", "fitted", "borrowed", "convention"], BeforeValidator(_name)
]


class Form(BaseModel):
    """A table of a rule file. Its keys may be typed in any case, with `-` for `_`."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _respell(cls, table: object) -> object:
        if not isinstance(table, dict):
            return table
        respelled = {as_name(key): value for key, value in table.items()}
        if len(respelled) < len(table):
            raise ValueError("a key is given twice, in two spellings")
        return respelled


class SourceForm(Form):
    author: Text
    citation: Text = ""
    pages: Page = ""


class EvidenceForm(Form):
    support: Support = "convention"
    page: Page = ""
    source: Text = ""
    why: Text = ""


class ValueForm(EvidenceForm):
    value: Any


class OptionForm(Form):
    default: Any = None
    caution: Text | None = None
    values: list[ValueForm] = Field(default_factory=list)


class FactForm(EvidenceForm):
    says: Text


def _long_form(given: object) -> object:
    return given if isinstance(given, dict) else {"default": given}


class RuleFile(Form):
    format: int = FORMAT
    name: Text = ""
    title: Text = ""
    extends: str = ""
    family: Annotated[
        Literal["sowing", "stones", "puzzle", "lost"] | None, BeforeValidator(_name)
    ] = None
    summary: Text = ""
    notice: Text | None = None
    example: Text | None = None
    source: SourceForm | None = None
    facts: list[FactForm] | None = None
    options: dict[str, Annotated[OptionForm, BeforeValidator(_long_form)]] = Field(
        default_factory=dict
    )
    fixed: dict[str, EvidenceForm] = Field(default_factory=dict)


def advice_on_key(place: tuple[int | str, ...]) -> str:
    """What was probably meant by an unknown key."""
    *path, key = (step for step in place if isinstance(step, str))
    if not path and any(key in family_of(name).options for name in ("sowing", "stones")):
        return "Options go below the line [options]."
    forms: dict[str, type[Form]] = {
        "source": SourceForm,
        "facts": FactForm,
        "fixed": EvidenceForm,
        "options": ValueForm if "values" in path else OptionForm,
    }
    return suggestion(key, (forms.get(path[0], RuleFile) if path else RuleFile).model_fields)
