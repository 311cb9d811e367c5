from zipfile import ZipFile

import pytest

from tests.support.environment import PASSWORD
from tests.support.site import Site

_COUNTS = (
    "SELECT (SELECT count(*) FROM gameportal_match), (SELECT count(*) FROM cardbattle_cardmove)"
)


def site_on(vendor, postgres):
    return Site(**({"DATABASE_URL": postgres.new_database()} if vendor == "postgresql" else {}))


@pytest.mark.parametrize("source", ["sqlite", "postgresql"])
@pytest.mark.parametrize("target", ["sqlite", "postgresql"])
@pytest.mark.full
def test_a_guest_plays_on_from_a_backup_made_in_mid_match(
    source, target, postgres, visit, tmp_path
):
    file = tmp_path / "backup.zip"
    with site_on(source, postgres) as old, site_on(target, postgres) as new:
        old.migrate()
        web = old.serve()
        member, guest = visit(web).sign_up(), visit(web)
        seat = member.create("cardbattle", clock="600+0")
        other = guest.join(seat)
        member.act(seat, "end", 0)
        old.manage("backup", file)
        assert file.stat().st_mode & 0o077 == 0
        new.manage("restore", file)
        member.url = guest.url = new.serve().url
        guest.act(other, "end", 1)
        assert 'data-ply="2"' in member.get(seat).text
        assert member.create() != seat
        assert (
            visit(new.webs[0])
            .post("/accounts/login/", login=member.name, password=PASSWORD)
            .is_redirect
        )


@pytest.mark.parametrize("vendor", ["sqlite", "postgresql"])
@pytest.mark.full
def test_restore_overwrites_only_when_told_and_never_from_a_damaged_file(
    vendor, postgres, visit, tmp_path
):
    def refused(*arguments):
        done = site.manage("restore", *arguments, check=False)
        assert (done.returncode, site.query(_COUNTS)) == (1, [(2, 0)])
        (line,) = done.stderr.splitlines()
        return line

    good, bad = tmp_path / "good", tmp_path / "bad"
    with site_on(vendor, postgres) as site:
        site.migrate()
        visitor = visit(site.serve())
        visitor.create()
        site.manage("backup", good)
        visitor.create()
        assert "Add --force" in refused(good)
        assert "Stop it first" in refused(good, "--force")
        site.webs[0].stop()
        bad.write_bytes(good.read_bytes()[:-100])
        assert "damaged" in refused(bad, "--force")
        with ZipFile(good) as whole, ZipFile(bad, "w") as holed:
            for name in whole.namelist():
                holed.writestr(name, b"" if name == "accounts_player.jsonl" else whole.read(name))
        assert "damaged" in refused(bad, "--force")
        site.manage("restore", good, "--force")
        assert site.query(_COUNTS) == [(1, 0)]
