from playwright.sync_api import expect

from tests.support.devices import LAPTOP


def crosses(referee, world, game, *devices):
    referee.taps("Atlas", exact=True).taps(f"Cross to {world}").taps("Cross", exact=True)
    for each in (referee, *devices):
        each.page.locator(f'body[data-game="{game}"]').wait_for()
        each.arrives()


def test_bend_cross_cite_the_earlier_life_and_return_to_an_open_prompt(server, device):
    gwen_seat, ana_seat = server.table("timeless", "Ana")
    gwen, ana = device(LAPTOP).sits_as(gwen_seat), device().sits_as(ana_seat)

    ana.taps("Lives", exact=True).is_sound().taps("A Polaroid camera")
    ana.submits({"What happens": "The flash holds the gulls still"})
    gwen.taps("Set terms").submits({"Wholly impossible": True})
    ana.taps("Roll", exact=True)
    expect(ana.form.get_by_label("4d6")).to_be_checked()
    expect(ana.form.locator("label", has_text="3d6")).to_contain_text("success 9% Backlash 7% clean success 9%")
    server.dice.script.extend([1, 1, 6, 6])
    ana.is_sound().submits()
    expect(gwen.story).to_contain_text("Short by 1, with Backlash")
    gwen.taps("Nothing happens")
    expect(ana.story).to_contain_text("Reality holds.")

    crosses(gwen, "The Winter Road", "tales", ana)
    ana.taps("Lives", exact=True).taps("Read a mind").submits({"+2 dice": True})
    gwen.does("Set terms")
    server.dice.script.extend([4, 4, 4, 4])
    ana.taps("Roll", exact=True).submits()
    expect(ana.story).to_contain_text("“Read a mind”, from a life as Inga Halcro")
    expect(ana.story).to_contain_text("Maja’s next roll has 2 more dice.")

    crosses(gwen, "The Last Ferry", "x2", ana)
    expect(ana.status).to_have_text("Waiting for Gwen to land the Backlash on Ana")
    server.dice.script.extend([5])
    gwen.does("Land the Backlash", {"Lose 1d6 Continuity": True, "Mrs Isbister forgets": True})
    expect(ana.story).to_contain_text("Continuity 19")


def test_trying_it_alone_reaches_a_bend_in_three_clicks(device):
    ana = device().tries_alone("timeless").taps("Bend reality").is_sound().submits()
    expect(ana.status).to_have_text("Waiting for Referee to set the terms of Ana’s bend")


def test_every_page_gains_the_band_when_a_one_shot_grows_into_a_campaign(server, device):
    gwen, ana_seat = server.table("x2", "Ana")
    ana = device().sits_as(ana_seat)
    gwen.does("start_campaign", frame="timeless")
    expect(ana.page.locator('body[data-games="x2 timeless"] .timeless-band')).to_contain_text("Remember a life")
