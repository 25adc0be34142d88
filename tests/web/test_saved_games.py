"""The link from the list of a reader's games, which names a puzzle by its clues."""

from urllib.parse import urlencode

from support.site import Site, stock


def test_a_link_finds_a_shown_puzzle_and_reveals_no_other(bsudoku, bank):
    for size in "6x6:3x2", "4x4:killer":
        stock(bsudoku, bank.url, 1, "--size", size, "--no-rating")
    with Site(bsudoku, bank.url) as site:
        site.get("/ui/game", status=400)
        unknown = site.get("/ui/game?puzzle=" + "'" * 2000, status=404).text
        assert "<h1>Not found" in unknown
        for number, size, puzzle, layout in bank.query(
                "SELECT id, size, puzzle, layout FROM puzzles"):
            link = "/ui/game?" + urlencode({"size": size, "puzzle": puzzle, "layout": layout or ""})
            assert site.get(link, status=404).text == unknown
            site.take(f"size={size}")
            assert site.get(link, status=303).headers["Location"].endswith(f"/puzzle/{number}")


def test_a_link_reveals_no_puzzle_before_its_day(bsudoku, sqlite_bank):
    (bsudoku.home / "plan.conf").write_text("""
        tiers = ( { name = "kids"; size = "4x4"; } );
        series = ( { name = "gazette"; days_ahead = 3; week = [ %s ]; } );
        """ % ", ".join(7 * ['"kids"']))
    bsudoku("fill", "--config", "plan.conf", "--database", sqlite_bank.url)
    with Site(bsudoku, sqlite_bank.url) as site:
        unknown = site.get("/ui/game?puzzle=1", status=404).text
        first, *_, last = (f"/ui/game?size=4x4&puzzle={row[0]}" for row in sqlite_bank.query(
            "SELECT puzzle FROM puzzles JOIN bookings ON puzzle_id = id ORDER BY day"))
        site.get(first, status=303)
        assert site.get(last, status=404).text == unknown
