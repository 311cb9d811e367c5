import pytest

from gameportal.classes import rosters
from gameportal.core.text import UserError

BOTH = ["Ana Muñoz", "Li Wei"]


@pytest.mark.parametrize(
    "pasted",
    [
        "Ana Muñoz\nLi Wei",
        "\ufeff\r\n  Ana\u00a0Mun\u0303oz \r\n\r\nLi  Wei\r\n",
        "Ana Muñoz\rLi Wei\r",
        "1. Ana Muñoz\n2) Li Wei",
        "1 Ana Muñoz\n12 - Li Wei",
        "- Ana Muñoz\n• Li Wei",
        "First name\tSurname\nAna\tMuñoz\t\nLi\tWei\n\t\t",
        "N.º;Nombre;Apellidos;Correo\n1;Ana;Muñoz;ana@example.org\n2;Li;Wei;\n;;;",
        "7\tAna Muñoz\t2016-03-01\n8\tLi Wei\t8,5",
        '"Ana Muñoz",ana@example.org\n"Li Wei",li@example.org',
        "Ana Muñoz,\nLi Wei,",
        "Ana Muñoz; Li Wei",
        "Class 4B\nNo.\tName\tGender\n1\tAna Muñoz\tF\n2\tLi Wei\tM\n\tTotal\t2",
        "Nombre,Apellido 1,Grupo\nAna,Muñoz,4B\nLi,Wei,4B",
        "Ana Muñoz\t5 May 2017\nLi Wei\t6 May 2017",
        "Nº\tAlumno/a\n1\tAna Muñoz\n2\tLi Wei",
        "Student's name\nAna Muñoz\nLi Wei",
    ],
)
def test_a_list_as_people_paste_it_reads_like_a_clean_one(pasted):
    assert rosters.read(pasted) == BOTH


@pytest.mark.parametrize(
    "names", [["Muñoz, Ana", "Wei, Li"], ["101", "102"], ["No", "Y"], ["Pupil 2", "=1+1", "@li"]]
)
def test_names_that_only_look_like_something_else_stay(names):
    assert rosters.read("\n".join(names)) == names


@pytest.mark.parametrize("line", ["ana@example.org", "x" * 41])
def test_a_line_that_cannot_be_a_name_is_named(line):
    with pytest.raises(UserError) as refusal:
        rosters.read(f"Li\n{line}")
    assert line[:15] in refusal.value.text.render(str)


def test_alike_names_are_told_apart():
    long = "x" * 40
    found = rosters.told_apart(["ANA", "Ána", long, long], taken=["Ana", "Ana (3)"])
    assert found == ["ANA (2)", "Ána (4)", long, f"{'x' * 36} (2)"]
