"""One little gang, laid out in the many ways that players do it.

Ysra is a Gang Queen with an autopistol and a power sword, for 125 + 10 + 50. Pell is a Gang Sister
with a lasgun, for 50 + 5. A bar parts the cells, and a line of === with a title starts a worksheet.
"""

from openpyxl import Workbook

STATS = "M|WS|BS|S|T|W|I|A|Ld|Cl|Wil|Int"
QUEEN = '5"|3+|3+|3|3|2|2+|3|5+|5+|6+|7+'
SISTER = '5"|4+|4+|3|3|1|3+|1|7+|7+|7+|7+'
TABLE = """Name|Type|Cost|Weapons
Ysra|Gang Queen|185|Autopistol, Power sword
Pell|Gang Sister|55|Lasgun"""

FIGHTERS = {
    "a price after each weapon": """Name|Type|Cost|Weapon 1|Cost|Weapon 2|Cost
Ysra|Gang Queen|125|Autopistol|10|Power sword|50
Pell|Gang Sister|50|Lasgun|5""",
    "base and gear costs": """Name|Type|Base cost|Gear cost|Weapons
Ysra|Gang Queen|125|60|Autopistol, Power sword
Pell|Gang Sister|50|5|Lasgun""",
    "a total in brackets": """Name|Type|Cost (base)|Cost (total)|Weapons
Ysra|Gang Queen|125|185|Autopistol, Power sword
Pell|Gang Sister|50|55|Lasgun""",
    "a rating for each": TABLE.replace("Cost", "Rating"),
    "priced rows under a whole cost": """Name|Type|Weapons|Cost
Ysra|Gang Queen||185
||Autopistol|10
||Power sword|50
Pell|Gang Sister||55
||Lasgun|5""",
    "a subtotal for each": """Name|Type|Cost
Ysra|Gang Queen|125
- Autopistol||10
- Power sword||50
Subtotal||185

Pell|Gang Sister|50
- Lasgun||5
Subtotal||55
Total||240""",
    "gear under Type": """Name|Type|Cost
Ysra|Gang Queen|125
|Autopistol|10
|Power sword|50
Pell|Gang Sister|50
|Lasgun|5""",
    "a kind for each thing": """Name|Type|Cost
Ysra|Gang Queen|125
Autopistol|Pistol|10
Power sword|Weapon|50
Pell|Gang Sister|50
Lasgun|Basic weapon|5""",
    "a name on every row": """Fighter|Type|Item|Cost
Ysra|Gang Queen||125
Ysra||Autopistol|10
Pell|Gang Sister||50
Pell||Lasgun|5
Ysra||Power sword|50""",
    "a second table of weapons": """Name|Type|Cost
Ysra|Gang Queen|185
Pell|Gang Sister|55

Fighter|Weapon
Ysra|Autopistol
Ysra|Power sword
Pell|Lasgun""",
    "types as titles": """Name|Cost|Weapons
Gang Queen
Ysra|185|Autopistol, Power sword
Gang Sisters
Pell|55|Lasgun""",
    "types in brackets": """Fighter|Cost|Weapons
Ysra (Gang Queen)|185|Autopistol, Power sword
Pell - Gang Sister|55|Lasgun""",
    "headings that we do not know": TABLE.replace("Type|Cost|Weapons", "Typ|Cost|Waffen"),
    "one heading over two weapons": """Name|Type|Weapons||Cost
Ysra|Gang Queen|Autopistol|Power sword|185
Pell|Gang Sister|Lasgun||55""",
    "ticks": """Name|Type|Cost|Autopistol|Lasgun|Power sword
Ysra|Gang Queen|185|x||x
Pell|Gang Sister|55||x|""",
    "a column for each fighter": """Name|Ysra|Pell
Type|Gang Queen|Gang Sister
Cost|185|55
Weapon 1|Autopistol|Lasgun
Weapon 2|Power sword""",
    "two tables abreast": """Name|Type|Cost|Weapons||Name|Type|Cost|Weapons
Ysra|Gang Queen|185|Autopistol, Power sword||Pell|Gang Sister|55|Lasgun""",
    "two rows of headings": f"""Name|Type|Profile||||||||||||Cost|Weapons
||{STATS}
Ysra|Gang Queen|{QUEEN}|185|Autopistol, Power sword
Pell|Gang Sister|{SISTER}|55|Lasgun""",
    "weapons with their profiles": f"""Name|Type|Cost|{STATS}|Weapon|S|L|Str|AP|D|Am
Ysra|Gang Queen|185|{QUEEN}|Autopistol|4|12|3|-|1|4+
|||||||||||||||Power sword|-|E|S+1|-2|1|-
Pell|Gang Sister|55|{SISTER}|Lasgun|18|24|3|-|1|2+""",
    "labels down a column": """Name|Ysra
Type|Gang Queen
Cost|185
Weapons|Autopistol|Power sword

Name|Pell
Type|Gang Sister
Cost|55
Weapons|Lasgun""",
    "cards with labels": f"""Name:|Ysra|Type:|Gang Queen|Credits:|185
{STATS}
{QUEEN}
Weapons:|Autopistol
|Power sword

Name: Pell||Type: Gang Sister||Cost: 55
{STATS}
{SISTER}
Weapons
Lasgun""",
    "cards with title lines": f"""Ysra|Gang Queen|185
{STATS}
{QUEEN}
Weapon|S|L|S|L|Str|AP|D|Am|Traits
Autopistol|4|12|+1|-|3|-|1|4+|Sidearm
Power sword|-|E|-|-|S+1|-2|1|-|Melee

Pell|Gang Sister|55
{STATS}
{SISTER}
Weapon|S|L|S|L|Str|AP|D|Am|Traits
Lasgun|18|24|+1|-|3|-|1|2+|Plentiful""",
    "cards abreast": f"""Name|Type|Cost|||||||||||Name|Type|Cost
Ysra|Gang Queen|185|||||||||||Pell|Gang Sister|55
{STATS}||{STATS}
{QUEEN}||{SISTER}
Weapons|Autopistol, Power sword||||||||||||Weapons|Lasgun""",
    "cards with a name and a type for a title": f"""Ysra (Gang Queen)||185
{STATS}
{QUEEN}
Weapons: Autopistol, Power sword

Pell (Gang Sister)||55
{STATS}
{SISTER}
Weapons: Lasgun""",
    "cards with the name on a line of its own": f"""Ysra
Gang Queen|185
{STATS}
{QUEEN}
Weapons|Autopistol|Power sword

Pell
Gang Sister|55
{STATS}
{SISTER}
Weapons|Lasgun""",
    "a higher value beside the cost": """Name|Type|Cost|Value|Weapons
Ysra|Gang Queen|125|185|Autopistol, Power sword
Pell|Gang Sister|50|55|Lasgun""",
    "ranks as titles, and other tables below": """Name|Type|Cost|Weapons
LEADER
Ysra|Gang Queen|185|Autopistol, Power sword
Hangers-on
Gangers
Pell|Gang Sister|55|Lasgun
||240

Weapon|Range|Str|AP|D
Autopistol|12|3|-|1
Lasgun|24|3|-|1

Games
Date|Opponent|Result|Credits
2 May|Slag Choir|Won|30""",
    "no headings": f"""Ysra|Gang Queen|{QUEEN}|185|Autopistol, Power sword
Pell|Gang Sister|{SISTER}|55|Lasgun""",
    "a sheet for each fighter": """=== Ysra
Name|Ysra
Type|Gang Queen
Cost|185
Weapons|Autopistol, Power sword
=== Pell
Name|Pell
Type|Gang Sister
Cost|55
Weapons|Lasgun""",
    "a sheet of weapons, and a price list": """=== Roster
Name|Type|Cost
Ysra|Gang Queen|185
Pell|Gang Sister|55
=== Weapons
Fighter|Weapon
Ysra|Autopistol
Ysra|Power sword
Pell|Lasgun
=== Gear prices
Name|Cost
Axe|10""",
}

# These add that it is Night Shift, with 85 credits, Reputation 3, an axe and a respirator in its
# Stash and Old Ruins, and that Moth is dead.
_HEAD, _YSRA, _PELL = TABLE.split("\n")
_MOTH = "Moth|Gang Sister|55|Lasgun"
FACTS = {
    "a table above, and lists below": f"""Gang name|Player|Credits|Rep
Night Shift|Jo|85|3

{TABLE}

The fallen
{_MOTH}

Stash
Item|Qty|Cost
Axe|1|10
Respirator|1|15

Territories|Income
Old Ruins|D3x10""",
    "a panel on the right": f"""{_HEAD}||Gang:|Night Shift
{_YSRA}||Credits|85
{_PELL}||Reputation|3
R.I.P.|||||Stash
{_MOTH}||Axe
|||||Respirator
|||||Territories
|||||Old Ruins""",
    "a panel on the left": f"""Gang name|Night Shift||{_HEAD}|Alive
Cash|85||{_YSRA}|yes
Rep|3||{_PELL}|yes
Stash|Axe, Respirator||{_MOTH}|no
Territory|Old Ruins""",
    "values under their labels": f"""{_HEAD}|Dead||Gang name|Credits
{_YSRA}|||Night Shift|85
{_PELL}|FALSE
{_MOTH}|TRUE||Stash|Territories
||||||Axe|Old Ruins
||||||Respirator

Rep 3""",
    "labels and values in one cell": f"""Name: Night Shift|85 credits|Reputation: 3
{TABLE}
Dead fighters
{_HEAD}
{_MOTH}
Stash:|Axe
|Respirator
Territory 1|Old Ruins""",
    "a sheet for each": f"""=== Gang
Gang name|Night Shift
Credits|85
Reputation|3
=== Fighters
{TABLE}
=== Graveyard
{_HEAD}
{_MOTH}
=== Stash
Item|Value
Axe|10
Respirator|15
=== Territories
Old Ruins""",
}


def sheets_of(layout):
    """Rows of cells, by the sheet's title."""
    sheets = {}
    title = "Sheet"
    for line in layout.split("\n"):
        if line.startswith("=== "):
            title = line.removeprefix("=== ")
        else:
            sheets.setdefault(title, []).append(line.split("|"))
    return sheets


def write_workbook(path, sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append([int(cell) if cell.isdigit() else cell or None for cell in row])
    book.save(path)
    return path


def as_copied(rows):
    """What a spreadsheet program puts on the clipboard."""
    width = max(map(len, rows))
    return "".join("\t".join(row + [""] * (width - len(row))) + "\r\n" for row in rows)
