"""Words that are written in a list of names, and are in nobody's name. They are folded.

Whatever is also a name, such as Sala, Porta, Pagano or Mia, is left out.
"""

_EVENTS = """
torneo tornei tournament briscola briscolata briscolone tressette iscrizione iscrizioni iscritti
elenco lista list classifica inizio start starts quota riserve reserves girone gruppo group
aggiornato aggiornata aggiornamento lunedi martedi mercoledi giovedi venerdi monday tuesday
wednesday thursday friday saturday sunday
"""
_VENUES = """
bar circolo trofeo memorial serata campionato sagra osteria trattoria pizzeria oratorio loco gara
via viale piazza piazzale vicolo club arci acli pub
"""
# They cast doubt on whether somebody is coming.
_DOUBTS = """
forse no non se magari boh probabile probabilmente incerto incerta incerti dubbio dubbi attesa
riserva confermare assente assenti ritirato ritirata ritirati ritirate annullato annullata annullati
cancellato cancellati disdetto disdetta malato malata malati maybe not if cancelled withdrawn absent
reserve waiting
"""
_REMARKS = """
ok okay si ma che chi anche pero oppure o solo soli sola gia ancora dopo prima poi oggi ieri domani
stasera sera subito tardi presto ritardo puntuali sicuro sicura sicuri certo sostituto sostituta
sostituisce posto nuovo nuova nuovi nuove confermato confermata confermati confermate conferma
confermo confermiamo presente presenti iscritto iscritta iscritte rinviata rinviato rinvio recupero
sospesa ferie prenotato prenotati squalificato squalificati arriva arrivano arrivo arriviamo
arrivare viene vengono veniamo vengo venire portano portare gioca giocano giochiamo paga paghiamo
pago pagare deve devono meta acconto saldo contanti bonifico satispay paypal gratis omaggio cena
cenano pranzo tavolo chiamare richiamare sentire avvisare vedere sono siamo ci io noi lui lei loro
mio suo sua ha hanno abbiamo per tra fra un una uno il gli col nel nella sul alla alle ai tutti ciao
grazie saluti buonasera buongiorno moglie marito figlio figlia fratello sorella amica amici ospite
ospiti socio soci socia capitano cap coppia squadra punti euro tel cell telefono yes or but the with
for only late later new confirmed present coming arrives pays cash thanks tonight tomorrow guest
segna segnate segnami segno aggiungi aggiungete aggiungo iscrivo iscrivi iscrivete metti mettete
"""
EVENTS = frozenset(_EVENTS.split())
VENUES = frozenset(_VENUES.split())
ALSO_SURNAMES = frozenset(["piazza", "viale"])
DOUBTS = frozenset(_DOUBTS.split())
REMARKS = DOUBTS | frozenset(_REMARKS.split())
# Those of other languages, and those that may stand in the middle of a name.
_LINKS = "al ap bin ben das den der do dos el i ibn las los mac mc san st ten ter y zu"
LINKS = frozenset(_LINKS.split())
