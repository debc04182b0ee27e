"""Italian first names: which word of a name is one, and their familiar forms."""

from tournaments.names.matching import words_of

# Seldom a surname in Italy, so they tell in which order a name is written. Bruno, Franco, Rosa and
# the like are left out, since they tell nothing.
_WRITTEN = """
achille ada adele adelina adelmo adolfo adriana adriano agata agnese alba alberta alberto aldo
alessandra alessandro alessia alessio alfio alfonso alfredo alice alvaro amalia amedeo amelia andrea
angela angelica angelina angelo anita anna annalisa annamaria antonella antonello antonia antonietta
antonino antonio arianna armando arnaldo arturo assunta attilio augusto aurelio aurora barbara
beatrice benedetta benito beppe bianca bice bruna calogero camilla camillo carla carlo carlotta
carmela carmelo carmen carmine carolina caterina cecilia cesare chiara cinzia ciro clara claudia
claudio concetta cosimo cristian cristiana cristina daniela daniele danilo dante dario davide debora
diego dina dino domenica domenico donatella dora edda edoardo efisio egidio elda elena eleonora elio
elisa elisabetta elsa elvira emanuela emanuele emilia emilio emma ennio enrica enrico enzo erika
ermanno erminia erminio ernesto ester ettore eugenia eugenio eva ezio fabio fabrizio fausto federica
federico ferdinando fernanda fernando ferruccio filippo filomena fiorella fiorenzo flavia flavio
franca francesca francesco fulvio gabriele gabriella gaetano gaia gavino gennaro gerardo giacomo
giada giampaolo giampiero giancarlo gianfranco gianluca gianluigi gianmarco gianna gianni gigi gina
ginevra gino giorgia giorgio giovanna giovanni giulia giuliana giulio giuseppe giuseppina grazia
graziella greta guglielmo guido ida ignazio ilaria ilario immacolata ines irene irma isabella italo
ivan ivana ivano ivo jacopo laura lea leonardo letizia lia lidia liliana lina linda lino lisa livia
livio loredana lorena lorenzo loris luca lucia luciana lucio ludovica luigi luigia luisa maddalena
manuel manuela mara marcella marcello marco margherita maria marianna marilena marina mario marisa
marta martina massimiliano massimo matilde matteo mattia maurizio michela michele milena mirella
mirko monica nadia nando nello nicola niccolo nicoletta nicolo nino noemi nunzia nunzio olga oreste
ornella oscar osvaldo ottavio paola paolo pasquale patrizia piera pierluigi piero pietro pina pio
raffaele raffaella remo renata renato renzo riccardo rina rino rita roberta roberto rodolfo rosalia
rosanna rosaria rosario rossana rossella sabrina salvatore samuele sandra sandro sara saverio
sebastiano serena sergio silvana silvano silvia silvio simona simone sofia sonia stefania stefano
susanna teresa tiziana tiziano tommaso tonino tullio ugo umberto valentina valeria valerio vanda
vanessa veronica vincenza vincenzo virginia vito vittoria vittorio viviana walter wanda
"""
FIRST_NAMES = frozenset(_WRITTEN.split())

# The forms that do not simply cut a name short.
FAMILIAR = {
    "alberto": "berto",
    "alessandra": "sandra",
    "alessandro": "sandro",
    "angelo": "lino",
    "antonio": "toni tony tonino tonio nino toto ninni",
    "beatrice": "bice",
    "calogero": "lillo",
    "caterina": "rina katia",
    "concetta": "titti tina cettina",
    "domenico": "mimmo mimi nico",
    "elisabetta": "betta betty",
    "emanuele": "lele manu",
    "enrico": "chicco",
    "federico": "chicco",
    "ferdinando": "nando",
    "filippo": "pippo",
    "francesca": "franca",
    "francesco": "franco ciccio checco cecco",
    "gabriele": "lele",
    "gaetano": "tano",
    "giovanna": "gianna vanna",
    "giovanni": "gianni nanni vanni nino",
    "giuseppe": "beppe peppe peppino pino bepi pippo geppo",
    "giuseppina": "pina giusy giusi peppina",
    "lorenzo": "renzo",
    "luigi": "gigi gino gigio",
    "margherita": "rita",
    "pasquale": "lino",
    "pietro": "piero pierino",
    "raffaele": "lello",
    "roberto": "roby robi bobo",
    "salvatore": "salvo toto turi tore",
    "sebastiano": "bastiano nello",
    "vincenzo": "enzo",
}
_FORMS = {(form, name) for name, forms in FAMILIAR.items() for form in forms.split()}
_PAIRS = _FORMS | {pair[::-1] for pair in _FORMS}
_INITIALS = {word: {other[0] for one, other in _PAIRS if one == word} for word, _other in _PAIRS}


def is_surname_first(name: str) -> bool | None:
    """None if the name itself does not tell.

    >>> list(map(is_surname_first, ["Rossi Mario", "Mario Rossi", "Bruno Romano", "Carlo Maria"]))
    [True, False, None, None]
    """
    words = words_of(name) or [""]
    opens, closes = words[0] in FIRST_NAMES, words[-1] in FIRST_NAMES
    return None if opens == closes else closes


def may_be_one(word: str, other: str) -> bool:
    """Of two folded words: one is the other's initial, its beginning, or its familiar form."""
    short, full = sorted([word, other], key=len)
    return (full.startswith(short) and short.isalpha()) or (word, other) in _PAIRS


def initials_of(word: str) -> set[str]:
    """How the words begin that it may be one with."""
    return {word[0], *_INITIALS.get(word, "")}
