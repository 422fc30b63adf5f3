import pytest
from hypothesis import given
from hypothesis import strategies as st

from playout import PlayoutError
from playout_server.services.admin.class_list import read_class_list

NAMES = ["Zoë Müller", "Li Wu"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "Zoë Müller\nLi Wu",
        "\r\n  Zoë  Müller \r\n\r\nLi Wu\r\n",
        "Name\rZoë Müller\rLi Wu\r",
        "Zoë\tMüller\nLi\tWu\n",
        "1,Zoë,Müller,7b,zoe@example.org\n2,Li,Wu,7b,\n,,,,\n",
        'Student ID,Last Name,First Name,Notes\n7,Müller,Zoë,"Late,\nagain"\n8,Wu,Li\n',
        "Class 7b,\nAutumn term,\n,\nFirst name,Surname\nZoë,Müller\nLi,Wu",
        "```\nName,Note\nZoë\tMüller,a&amp;b\nLi Wu,\n```",
        "sep=;\nName;Vorname;Note\nMüller;Zoë;1,5\nWu;Li;2,0\n",
        '"Class","Pupil name"\n"Blue","Zoë Müller"\n"Red","Li Wu"\n',
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(text, encoding):
    assert read_class_list(text.encode(encoding)) == NAMES


@pytest.mark.parametrize(
    "names", [["Pupil 1", "Pupil 2"], ["1042", "1043"], ["=1+1", "<b>"], ["O'Neil", 'Al "Ace" Jo']]
)
def test_odd_names_stay_as_they_are(names):
    assert read_class_list("\n".join(names).encode()) == names


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no name"),
        (b"Name\n", "no name"),
        (b"PK\x03\x04", "as CSV"),
        (b"a\n" * 501, "501 names"),
    ],
)
def test_a_bad_list_is_named(content, cause):
    with pytest.raises(PlayoutError, match=cause):
        read_class_list(content)


@given(st.binary() | st.text('a1 ,;\t\n"@\0').map(str.encode))
def test_any_bytes_give_names_or_a_reason(content):
    try:
        assert all(name.isprintable() and name for name in read_class_list(content))
    except PlayoutError as error:
        assert error.code == "bad_file"
