"""The words that the splitting rules know. An unknown word can only prevent a split."""


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


MODALS = _words("can must shall should will may could would ca wo")
AUXILIARIES = MODALS | _words("is are was were has have does do did")
# Verbs that make a claim with nothing after them.
WITHOUT_OBJECT = _words("appear compile disappear exist exit proceed succeed work")
# Verbs whose object, if they lack one, is that of the verb before: "reads it and saves to disk".
NEED_OBJECT = _words("compare convert copy merge post rename save send store upload write")
INTRANSITIVE = WITHOUT_OBJECT | _words(
    """agree build cancel close collapse complete expire fail finish install launch load match open
    pass persist refresh reload remain render reset resolve run save scroll select start stop
    typecheck update validate"""
)
# Orders that name a piece of work. Other orders ("open", "click") are the steps of one check.
WORK = _words(
    """add bump create delete deprecate document drop extract fix implement migrate move publish
    refactor remove rename replace rewrite support update upgrade write"""
)
# Verbs that can take a whole list of clauses: "Tests prove that A, B and C".
PROVING = _words("assert confirm demonstrate ensure prove verify")
REPORTING = PROVING | _words("check cover document explain mention note report say show state")
VERBS = (
    INTRANSITIVE
    | WORK
    | REPORTING
    | _words(
        """accept agree allow answer append apply archive ask attach avoid become begin block
        cache call cancel capture carry catch change cite clear collect compare compute connect
        consume contain continue convert copy count declare decode default define deliver deny
        depend derive describe detect disable discard display download draw edit emit enable encode
        encrypt end enforce equal exclude expand expire export expose fall fetch fill filter find
        finish fit flag follow format forward gain generate get give go group handle hash hide
        highlight hold honor honour identify ignore import include increment index indicate inherit
        initialize insert invalidate invoke keep launch lead leave let limit link list live log
        look make map mark match measure meet merge mount name navigate need normalize notify offer
        omit output override overwrite paginate parse pick play point populate prefill present
        preserve prevent print process produce prompt propagate provide raise reach read receive
        record redact redirect reference reflect refresh refuse register reject release reload
        remember repeat require reset respect respond restart restore resume retain retry return
        reuse reveal route save scale scroll search see select send serve set share ship skip sort
        specify stay store stream strip submit supply surface survive switch sync take tell throw
        toggle track treat trigger trim truncate turn upload use warn wrap yield abort acknowledge
        adapt adjust advance alert align animate announce approve argue assign authenticate back
        behave belong bind boot break bring broadcast calculate charge choose clean click combine
        come crash commit compress conclude configure conform credit decrease decrypt deduplicate
        demand deploy dismiss dispatch downgrade echo email embed enqueue enter escape evict execute
        extend fade feature fire flush focus force freeze grant grow happen hit increase inject
        instruct issue join label land last lock lose maintain mask mention mirror modify occur
        pause pin place poll post preview pull purge push put queue quit quote rank rebuild
        reconnect recover reduce refund regenerate reorder reply reproduce request resize revert
        revoke roll rotate round sanitize scan schedule seed settle shrink sign sit span spawn split
        stack stand substitute suggest sum summarise summarize suppress swap tag target terminate
        test time total touch transition translate trap unlock unsubscribe wait walk weigh win wipe
        zoom"""
    )
)
PARTICIPLES = _words(
    "built cut done drawn given held kept made paid read run sent set shown written"
)
ADVERBS = _words("always never still now only just")
DETERMINERS = _words("a an the every each all no any some its their our your both one")
PREPOSITIONS = _words(
    """about across against as at between by for from in inside into of on onto over per than
    through to under via with within without"""
)
RELATIVES = _words("that which who whose where whether how what why")
CONDITIONS = _words("when whenever if once after before until while during upon given unless")
DURATIONS = _words("ms s seconds minute minutes hour hours day days")
# How a phrase starts that sets the scene for all that follows its comma.
OPENERS = CONDITIONS | _words("with without on in at for from under across by using within where")
# In a list's last claim, these may reach back over the others.
FAR_REACHING = _words("within via using without across throughout regardless according even")
NEGATIONS = _words("not n't never no neither nor none nothing")
# "One page loads and shows X" says more than "one page loads" and "one page shows X".
SOME = _words("some one exactly at most only either several any")
PEOPLE = _words(
    """user guest reader visitor reviewer admin customer player member developer operator tester
    implementer person newcomer judge viewer buyer i we you"""
)
EVENTS = _words("invalid missing unknown empty bad second new duplicate successful valid wrong")
INDEFINITES = _words("anybody anyone anything everybody everyone everything nobody nothing")
MOMENTS = _words(
    """boot checkout completion launch login logout reconnect restart save shutdown sign-in signup
    startup submit success"""
)
ACTIONS = _words("abort begin cancel close fail open start stop trigger")
ENDINGS = _words("abort cancel end fail stop terminate")
# What a command does when later claims go on to describe that run.
RUNS = _words("create emit generate launch produce render report run start")
# What it does when it is only a check.
GATES = _words("build compile exist exit pass succeed typecheck")
PROJECT_PARTS = _words(
    """changelog ci docs documentation guide lint linter manual readme suite tests typecheck
    version"""
)
# What a claim says of the state after another's action.
AFTERMATH = _words("stay stays remain remains left kept preserved restored cleared")
# "Collapses below 768px, the table becomes cards": a point at which other things change too.
THRESHOLDS = _words("above at below beyond past")
CHANGES = _words("become change collapse disappear hide move shrink stack switch turn")
# Words that need a noun after them, or else borrow one from an earlier claim.
ELLIPTICAL = _words(
    """first last second third fourth fifth sixth seventh eighth ninth tenth two three four five six
    seven eight nine ten few"""
)
# Before a number word, these make a name of it: "page one", "day two".
NUMBERED = _words("chapter day level page phase round stage step version week")
# What comes in twos, so that "both" needs no earlier claim.
PAIRS = _words("directions ends sides themes")
EXTREMES = _words(
    "best biggest earliest highest largest latest longest lowest newest oldest smallest worst"
)
COMPARATIVES = _words("bigger higher larger longer lower newer older shorter smaller")
# At the end of a claim, these compare or place it against an earlier one.
RELATIONS = _words(
    """above accordingly ahead alongside before beforehand behind below beneath beside differently
    earlier elsewhere exempt exempted independently insufficient separately similarly sufficient
    underneath"""
)
# "A second", which follows a first.
FURTHER = _words("additional extra further repeat repeated second third")
# "The previous owner": before what?
SUCCESSIVE = _words("changed chosen new previous selected updated")
# Nouns that are always part of something, or its measure.
PARTS = _words(
    """amount count difference figure finding findings number outcome part parts piece pieces
    portion reason results sum"""
)
# Nouns and verbs that do not say of what, or in what.
UNANCHORED = _words("response responses output included omitted excluded")
# Words that order claims, weigh them against each other, or draw one from another.
TIES = _words(
    """then afterwards afterward finally subsequently again otherwise else either unless except
    but so thus therefore hence whereas while because respectively together simultaneously
    likewise too also instead thereby meanwhile yet nor etc etc. vice additionally"""
)
# Words that point back at an earlier claim.
POINTERS = _words(
    """it they them this these those such same former latter other others rest itself themselves
    he she his her hers theirs resulting corresponding remaining subsequent later next another
    result ones remainder original"""
)
# Names that a capital would change.
LOWER_CASE_NAMES = _words(
    """npm npx pnpm yarn bun bunx pip uv pytest mypy ruff eslint tsc git go cargo make curl docker
    kubectl stdout stderr stdin briefc vitest jest node"""
)
NEVER_NOUNS = _words(
    """accept allow appear contain continue describe exist explain include persist preserve provide
    remain require stay succeed survive pass"""
)
