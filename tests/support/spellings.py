"""Made-up spellings of gear, under whoever carries it. Model-written, as are the right answers.

Each line is "what is written = the entries meant", parted by " + ". Nothing after the sign is a
near miss, which must match nothing. A heading is the edition, the fighter's type, and weapons held.
"""

GEAR = """
# modern gang-sister
Las Pistols = Laspistol
Stormbolter = Storm bolter
Hvy Stubber = Heavy stubber
hvy. bolter = Heavy bolter
Pwr sword = Power sword
2H axe = Two-handed axe
Sawed-off shotgun = Sawn-off shotgun
Escher Lasgun = Lasgun
Lasgun (Escher) = Lasgun
Lasgun (free) = Lasgun
Lasgun 15cr = Lasgun
Lasgun [15pts] = Lasgun
Two stub guns = Stub gun + Stub gun
a pair of autopistols = Autopistol + Autopistol
3x frag grenades = Frag grenades + Frag grenades + Frag grenades
Pair of spud-jackers = Paired spud-jackers
MC Lasgun = Lasgun + Master-crafted
Boltgun (MC) = Boltgun + Master-crafted
Mastercrafted power sword = Power sword + Master-crafted
Master-crafted lasgun w/ telescopic sight = Lasgun + Master-crafted + Telescopic sight
Lasgun w/ hotshot = Lasgun + Lasgun: hotshot las pack
Long rifle w/ telescopic = Long rifle + Telescopic sight
Heavy stubber with suspensors = Heavy stubber + Suspensor
Stub gun (dum-dums) = Stub gun + Stub gun: dumdum rounds
GL w/ frag & krak = Grenade launcher
Frag & krak grenades = Frag grenades + Krak grenades
Dum-Dum Ammo = Stub gun: dumdum rounds
Sawn-off shotgun - solid shot = Sawn-off shotgun: solid ammo
Frags = Frag grenades
Bolter/plasma combi-weapon = Combi-weapon (bolter/plasma gun)
Plasma/Stub Combi-pistol = Combi-pistol (stub gun/plasma pistol)
Combi-melta = Combi-weapon (bolter/melta)
Combi bolter-needle rifle = Combi-weapon (bolter/needler)
Combi-weapon (boltgun & meltagun) = Combi-weapon (bolter/melta)
Combi-weapon (bolter/flamer) w/ mono-sight = Combi-weapon (bolter/flamer) + Mono-sight
Club, maul or hammer = Maul (club)
Chem thrower = Nightshade chem-thrower
Layered flak = Layered flak armour
Plate mail = Plate mail armour
Stiletto knives = Stiletto knife
Suspensor harnesses = Suspensor harness
Cortex-Cogitator (Improved Cool) = Cortex-cogitator (improved)
Resperator = Respirator
Plasma pistl = Plasma pistol
Telescopic site = Telescopic sight
Autogn w/ telescopic sight = Autogun + Telescopic sight
Toxic Shell-Shotgun =
Rad-Shotgun =
Gas Shell-Lasgun =
Combi-weapon (autogun/melta) =
Combi-weapon =
Bionic eye (improved) =
Carapace =
Plasma =
Sight =
Pistol =
Armour =
Heavy =
Stun gun =
Rail gun =
Power saw =
Power whip =
Chain whip =
Shock maul =
Plasma rifle =
Las rifle =
Heavy lasgun =
Heavy plasma gun =
Bolt rifle =
Needle gun =
Blind grenades =
Twin-linked lascannon =
Flare launchers = Flare launchers
Smoke launchers = Smoke launchers
Ablative armour = Ablative armour
Flak jacket of Doom =
# modern gang-sister shotgun grenade-launcher
Inferno = Shotgun: inferno ammo
Executioner shells = Shotgun: executioner ammo
Scatter ammo = Shotgun
Smoke (Grenade launcher) = Grenade launcher: smoke grenades
Stun grenades (GL) = Grenade launcher: stun rounds
Smoke grenades = Smoke grenades
Mono-sight (Shotgun) = Mono-sight
# modern subjugator-patrolman subjugation-pattern-grenade-launcher
Grenade Launcher-Smoke grenades = Subjugation pattern grenade launcher: smoke grenades
Assault shield = Vigilance pattern assault shield
Subjugator grenade launcher = Subjugation pattern grenade launcher
# modern gunner combat-shotgun
Salvo & shredder ammo = Combat shotgun
Mesh armour and undersuit = Mesh armour + Armoured undersuit
M/C bolter = Boltgun + Master-crafted
Laser =
Power weapon =
# modern bruiser
Renderizer = Renderizer serrated axe
Goliath Stub Cannon = Stub cannon
# modern forge-boss
Rivet cannon = Krumper rivet cannon
'Krumper' = Krumper rivet cannon
# modern cawdor-brethren
Polearm w/ autogun = Cawdor polearm/autogun
Blunderbuss polearm = Cawdor polearm/blunderbuss
Polearm = Polearm
Bomb rats = Bomb delivery rats
# modern phyrr-cat
Talons (Phyrr Cat) = Sharp talons
# 2026 bruiser
Light carapace = Carapace armour (light)
Heavy Carapace Armor = Carapace armour (heavy)
Mesh = Mesh armour
Knife = Fighting knife
Suspensor = Suspensors
Concussion carbine = Concussive carbine
Subjugation pattern grenade launcher = Subjugator grenade launcher
Grenade launcher w/ smoke grenades = Grenade launcher + Grenade launcher: smoke
Shotgun (solid & scatter ammo) = Shotgun
Master-crafted boltgun = Boltgun
Lasgun + hotshot pack = Lasgun + Hotshot las pack
Wyld bow (poison arrows) = Wyld bow + Wyld bow: poison
Dirtbike = Dirt bike
Flak armour =
Stun grenades =
Lascannon =
Sword =
Storm bolter =
# 2026 sumpkroc
Ferocious jaws = Ferocious jaws (Sumpkroc)
# 2026 tek las-carbine
Focusing Crystal-Las Carbine = Focusing crystal
# classic orlock-ganger shotgun missile-launcher
Bolter = Boltgun
Hvy plasma gun = Heavy plasma gun
Manstopper = Shotgun: man-stopper shells
Hotshot shells = Shotgun: hot shot shells
Frag Missile = Missile launcher: frag missiles
Eye Bionic = Bionic eye
Mesh = Mesh armour
Red dot = Red-dot laser sight
Lasgun w/ red-dot = Lasgun + Red-dot laser sight
Medipack = Medi-pack
Plasma cannon =
Power knife =
Stub cannon =
"""

# The edition, the gang type as written, the fighter type as written, and the type that is meant.
TYPES = """
modern | Escher (HoB) | Queen | Gang Queen
modern | House of Escher | Sisters | Gang Sister
modern | Escher | Leader - Gang Queen | Gang Queen
modern | Escher | Sister Spec. | Escher Specialist
modern | Escher | Gang Sistre | Gang Sister
modern | Escher | Sister Superior |
modern | Escher | Ganger (Specialist) | Escher Specialist
modern | Cawdor | Redemptionist Brethren Specialist | Redemptionist Specialist
modern | Cawdor | Redemptionist Zealot | Zealot
modern | Cawdor | Deacon | Redemptionist Deacon
modern | Enforcers | Enforcer Captain | Palanite Captain
modern | Enforcers | Subjugator Patrolman (Specialist) | Subjugator Specialist
modern | Enforcers | Palanite Patrolmen | Palanite Patrolman
modern | Enforcers | Palanite Sgt | Palanite Sergeant
modern | Goliath | Goliath Zerker | 'Zerker
modern | Goliath | Tyrant | Forge Tyrant
modern | Goliath | Jotunn H-Grade Servitor Ogryn | Jotunn Servitor Ogryn
modern | Goliath | Excavation Automata (Ambot) | Ambot
modern | Goliath | Forge Master |
modern | Orlock | Road King |
modern | Nomads | Chieftain | Kha'tragi Chieftain
modern | GSC | Aberrant Specialist | Aberrant
2026 | Goliath | Tyrant | Forge Tyrant
2026 | Escher | Sister | Gang Sister
2026 | Escher | Sister (Specialist) | Gang Sister
2026 | Orlock | Gunner | Orlock Gunner
2026 | Enforcers | Palanite Captain | Enforcer Captain
2026 | Enforcers | Subjugator Patrolman | Subjugator Patrol Officer
2026 | Slave Ogryns | Overboss | Ogryn Overboss
2026 | Ash Wastes Nomads | Kha'tragi Chieftain | Nomad Chieftain
2026 | Venators | Hunt Leader 2 | House Hunt Leader 2
2026 | Van Saar | Sump King |
classic | House Orlock | Orlock Heavy | Heavy
classic | Scavvy gang | Scalies | Scaly
classic | Ratskins | Ratskin Chief | Chief
"""
