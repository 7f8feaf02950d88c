"""Keeping speech-dispatcher from dropping the signs in Orca's text."""

import pytest

from tests.support import needs
from utterd.service.setup import speechd_conf, speechd_symbols
from utterd.service.setup.speechd_symbols import ANY_ORCA, ORCA_WITH_UTTERD, section

STOCK = 'SymbolsPreproc "char"\nSymbolsPreprocFile "symbols.dic"\n'


@pytest.mark.parametrize(
    ("config", "locale", "is_added"),
    [
        (STOCK, "en_US.UTF-8", True),
        ('Include "parts/*.conf"', "C", True),
        (STOCK + section("emacs:*"), "de_DE.UTF-8", True),
        (STOCK, "pl_PL.UTF-8", False),  # the server has Polish names for signs, and utterd has not
        ("# " + STOCK.replace("\n", "\n# "), "C", False),
        (STOCK + 'SymbolsPreproc "no"', "C", False),
        (STOCK + section(ANY_ORCA), "C", False),
        (STOCK + 'BeginClient "emacs:*"', "C", False),
        ('Include "speechd.conf"', "C", False),
        ('Include "parts/**.conf"\nInclude "/"', "C", True),
    ],
)
def test_when_the_section_is_added(tmp_path, monkeypatch, config, locale, is_added):
    monkeypatch.setenv("LC_ALL", locale)
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts/symbols.conf").write_text(STOCK)
    (tmp_path / "speechd.conf").write_text(config)
    lines = speechd_symbols.lines_to_add(config.encode(), tmp_path)
    assert lines == [section(ORCA_WITH_UTTERD)] * is_added


def test_undo_takes_our_section_and_leaves_one_that_the_user_wrote_beside_it(tmp_path):
    file, theirs = tmp_path / "speechd.conf", f"{section('emacs:*')}\n"
    file.write_text(STOCK)
    list(speechd_conf.add_lines(file, [section(ORCA_WITH_UTTERD)]))
    file.write_text(file.read_text().replace("# End", f"{theirs}# End"))
    list(speechd_conf.remove_lines(file))
    assert file.read_text() == STOCK + theirs


def test_undo_finds_our_section_after_an_editor_has_changed_the_line_ends(tmp_path):
    file = tmp_path / "speechd.conf"
    file.write_text(STOCK)
    list(speechd_conf.add_lines(file, [section(ORCA_WITH_UTTERD)]))
    file.write_text(file.read_text(), newline="\r\n")
    list(speechd_conf.remove_lines(file))
    assert file.read_text().split() == STOCK.split()


def test_doctor_gives_the_lines_until_they_are_there(home):
    needs.programs("speech-dispatcher")
    file, home.variables["LC_ALL"] = speechd_conf.user_config(), "C.UTF-8"
    home.run("setup", "speech-dispatcher")
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(STOCK)
    assert "To cure that, run: utterd setup" in home.run("doctor", status=1)
    home.run("setup", "speech-dispatcher")
    advice = home.run("doctor", status=1).partition("Orca 50 or later")[2]
    lines = advice.partition(f"{file}: ")[2].partition(".\n")[0].split("; ")
    file.write_text(STOCK + "\n".join(lines))
    assert advice and "Orca" not in home.run("doctor", status=1)
