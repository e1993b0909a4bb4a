from everloom.games.freeform.records import Sheet, whole


def sheet(player, name):
    return next((each for each in player.view.all(Sheet) if each.name == name), None)


def line(player, sheet_name, name):
    return next((each for each in whole(player.view, sheet(player, sheet_name)) if each.name == name), None)
