"""What walls say, mostly in English. Each pattern is for one sentence."""

import re

# Where a sentence begins to tell its reader what to do.
_BID = (
    r"(?:^\W*|\b(?:please|you(?: must|(?:.ll| will)? (?:need|have) to)|we (?:just )?(?:need|have|want) to"
    r"|help us(?: to)?),? (?:please )?)"
)
_JOIN = (
    r"(?:subscribe|(?:sign|log) ?-?(?:in|on|up)|be (?:logged|signed) in|register|join|upgrade|become an?|"
    r"(?:create|start|buy|get|purchase|choose) (?:an?|your))\b"
)
_PIECE = r"(?:article|story|content|post|page|report|piece|investigation|document|paper|text|analysis|thread)"
_READ_ON = (
    r"(?:(?:continue|keep|carry on|finish) reading|read(?: on| more| it all| in full)?\W*$"
    r"|(?:unlock|read|view|see|access|finish) (?:the (?:rest|remainder)\b|"
    rf"(?:this|the (?:full|whole|entire|complete))[ -](?:\w+ )?{_PIECE})"
    r"|(?:full|unlimited|instant) (?:digital )?access to this)"
)
PAYWALL = re.compile(
    rf"{_BID}{_JOIN}[^.]{{0,60}}\b(?:to|and|for) {_READ_ON}|^\W*to {_READ_ON}[^.]{{0,40}}?"
    rf"(?:, |please |you ).{{0,20}}?(?:{_JOIN}|a subscription)"
    r"|^\W*(?:continue|keep) reading (?:with|for|by)\b|^\W*(?:unlock|buy|purchase|rent) "
    rf"(?:this|the full) {_PIECE}"
    r"|^\W*(?:want to (?:keep|continue) reading|want to read (?:the rest|on))"
    r"|^\W*(?:sorry, )?(?:this|the (?:rest|remainder) of th(?:is|e)|the full) (?:\w+ )?"
    r"(?:article|story|content|post|page) (?:is (?:only |exclusively )?"
    r"(?:for|(?:available|open|visible|reserved|exclusive|restricted) (?:only |exclusively )?(?:to|for)) "
    r"(?:[\w-]+ ){0,2}(?:subscribers|(?:members|users|readers)(?: only)?\W*$)"
    r"|requires a (?:\w+ )?subscription)"
    r"|\byou(?: have|.ve) (?:now )?(?:reached|hit|used|read) [^.]{0,40}"
    r"(?:(?:article|free|monthly|reading) limit|free (?:articles|stories))"
    r"|\b(?:you have (?:no|0)|this is your last) free (?:article|stor)"
    r"|^\W*this is a preview of subscription content"
    r"|^\W*(?:subscribers?[ -]only(?: \w+)?|members?[ -]only (?:story|article|content))\W*$"
    r"|article est réservée? aux abonnés|(?:jetzt |um )?weiter(?:zu)?lesen mit|para "
    r"(?:seguir|continuar) leyendo",
    re.I,
)
# Only as a line of its own, since instructions say this too.
GO_ON = re.compile(
    rf"(?:{_BID}{_JOIN}[^.]{{0,40}} to continue(?: to (?-i:[A-Z])[\w ]*)?"
    rf"|to continue, (?:please )?{_JOIN}[^.]{{0,40}})\W*",
    re.I,
)
CHALLENGE = re.compile(
    rf"{_BID}(?:(?:click|press|tick|check|complete|solve|select|slide|type|enter|we)\b[^.]{{0,60}} to )?"
    r"(?:verify|confirm|prove|make sure|check|show)(?:ing)? (?:that )?you"
    r"(?: are|.re) (?:an? )?(?:human|not an? (?:ro)?bot|real (?:person|visitor))"
    r"|^\W*(?:are you a (?:robot|human)|(?:checking|verifying) "
    r"(?:your browser|(?:if|that) (?:the site|your) connection))"
    rf"|\bwe(?: are|.re) (?:checking|verifying) your browser|{_BID}(?:complete|solve) (?:the|this) "
    r"(?:captcha|security check|(?:challenge|puzzle) (?:below|to continue))"
    r"|^\W*press (?:&|and) hold to confirm|\b(?:systems?|we)(?: have|.ve)? detected unusual "
    r"(?:traffic|activity) from your"
    r"|\bmade us think you (?:were|are) a bot|^\W*(?:sorry, )?you(?: have|.ve) been blocked"
    r"|^\W*you do(?:n.t| not) have (?:permission to (?:access|view)|access to this)"
    rf"|{_BID}enable javascript and cookies to continue"
    r"|^\W*request unsuccessful|^\W*your session has (?:expired|timed out)",
    re.I,
)
# Honest pages ask these too, beside what they have to say.
REQUEST = re.compile(
    rf"{_BID}(?:(?:enable|turn on|allow) (?:javascript|js\b|cookies)|(?:disable|turn off) "
    r"(?:your|any) ad ?-?block)"
    r"|javascript is (?:disabled|required)|(?:site|page|app) (?:requires|needs) (?:javascript|cookies)"
    rf"|{_BID}(?:accept|reject|allow) (?:all(?: cookies)?|cookies)\b|[\"“'‘](?:accept|reject) all|already "
    r"(?:a subscriber|have an account)"
    r"|^\W*i.m not a robot"
    rf"|^\W*forgot(?:ten)? (?:your )?password|{_BID}(?:sign|log) ?in(?: to your account)?\W*$",
    re.I,
)
CONSENT = re.compile(
    r"(?:we|(?:this|our) (?:web)?site) (?:use|store|place|set)s? (?:\w+ ){0,2}cookies"
    r"|we (?:value|respect|care about) your privacy"
    r"|(?:we|us) and our (?:\d+ )?partners|your (?:consent|cookie (?:settings|preferences)|privacy "
    r"(?:settings|choices))",
    re.I,
)
GATE_TITLE = re.compile(
    r"(?:just a|one) moment(?:,? please)?|attention required|access (?:to this page has been )?"
    r"(?:denied|restricted)|(?:40[13] )?forbidden"
    r"|(?:security|bot|browser|human) (?:check(?:point)?|verification)|(?:are you a )?robot"
    r"(?: check| or human)?|captcha|pardon our interruption|one more step"
    r"|(?:please |member |user |staff |account )?(?:sign|log) ?-?in"
    r"(?: or \w+(?: \w+){0,2}| to [\w .]{1,30}| required)?|welcome back|before you continue.*"
    r"|(?:authentication|authori[sz]ation|verification|subscription) required|too many requests|ddos-guard"
    r"|anmeld(?:en|ung)|connexion|se connecter|iniciar sesión|accedi|inloggen|(?:nur )?einen moment"
    r"(?: bitte)?|un (?:instant|momento)",
    re.I,
)
TO_THE_READER = re.compile(
    r"\b(?:your?|we|our|us|please|this (?:\w+ )?(?:site|website|page|process|check|request))\b|^"
    r"(?:sign|log|enter|click|try|get|cancel|choose|subscribe)\b",
    re.I,
)
OF_WALLS = re.compile(
    r"cookie|consent|privacy|partners|advert|agree|browser|javascript|secur|captcha|\b(?:ro)?bots?\b"
    r"|automat|request|access|block"
    r"|account|password|e-?mail|(?:sign|log)\w* ?-?(?:in|up|out)\b|subscri|device|network|verif|redirect"
    r"|try again|terms|journalism|any ?time|seconds|wait",
    re.I,
)
SMALL_PRINT = re.compile(
    r"©|all rights reserved|\b(?:ray|incident|reference) (?:id|#)|security by|protected by|keep me "
    r"(?:signed|logged)",
    re.I,
)
# Long enough to be someone's words, and not a button's name.
QUOTED = re.compile(r'“[^“”]{15,300}”|"[^"]{15,300}"')
