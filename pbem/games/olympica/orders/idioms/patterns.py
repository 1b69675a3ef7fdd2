"""The parts of patterns that several idioms share."""

HEX = r"(\d{3,4})\b"
END = r"(?=$|[,.!]| (?:and|then) )"
ID = r"[HLTFBWSD]\d{1,2}"
KIND = (
    r"(?:gen|generator|infantry|dummy|dummies|heavies|lights|tanks|boar|lifters|strongpoints|"
    r"everything|everyone|all)"
)
COUNTER = rf"(?:(?:the |my )?(?:{ID}|G|{KIND})\b)"
COUNTERS = rf"({COUNTER}(?:(?:,? and |[-, &+]{{1,3}}){COUNTER}){{0,12}})"
HEAD = r"(?:head|move|march|send|advance|run|go|rush|push|hurry|proceed|point)(?:e?s|ing)?"
ASSAULT = r"(?:close )?(?:assaults?|attacks?|charges?|storms?)"
SHOOT = r"(?:opens? fire|fires?|shoots?|engages?|blasts? away|blazes? away)"
ANYONE = r"(?:(?:any|every)(?:one|body|thing)?|all|rest|others?|remain\w+|whoever|whatever)"
