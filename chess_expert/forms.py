"""Short forms for a prompt: ideas and predicates that speak of the current position.

They are written out as a rule file, so that help, completion and explanations need nothing special.
"""

import re
from collections.abc import Iterator

from chess_expert.rule import Rule
from chess_expert.rulebook import MODULE, listed_ideas, read_rules
from inference import Engine, PredicateInfo

FORMS = "current_position"  # their module, and the predicate that gives the position
PLAIN_NAME = re.compile(r"[a-z]\w*", re.ASCII)

Key = tuple[str, int]


def forms(engine: Engine, earlier: set[Key]) -> dict[Key, str]:
    """Return the text of each form whose name is free, or taken only by an `earlier` form."""
    bundled = [each for each in engine.predicates(MODULE) if key_of(each) not in earlier]
    visible = [each for each in engine.predicates() if key_of(each) not in earlier]
    rules = read_rules(engine, (MODULE, "user"))
    texts = {key_of(each, -1): shortened(each) for each in visible if takes_position(each)}
    texts["suggest", 4] = every_opinion("suggest", "?Move, ?Idea, -Claim, -Gain", "for", rules)
    texts["caution", 3] = every_opinion("caution", "?Move, ?Idea, -Cost", "against", rules)
    # A short form about something other than a move, such as threat/1, keeps its name.
    others = {
        each.name
        for each in visible
        if takes_position(each)
        and each.doc
        and each.doc.parameters[1:] != ("Move",)
        and each.arity == 2
    }
    ideas = {*listed_ideas(engine), *(rule.idea for rule in rules if rule.idea)} - others
    for idea in sorted(filter(PLAIN_NAME.fullmatch, ideas)):
        texts[idea, 1] = "\n".join(idea_form(idea, rules))
    taken = {key_of(each) for each in (*bundled, *visible)}
    return {key: text for key, text in texts.items() if key not in taken}


def key_of(predicate: PredicateInfo, more: int = 0) -> Key:
    return predicate.name, predicate.arity + more


def takes_position(predicate: PredicateInfo) -> bool:
    doc = predicate.doc
    is_plain = not predicate.builtin and bool(PLAIN_NAME.fullmatch(predicate.name))
    return is_plain and doc is not None and doc.parameters[:1] == ("Position",)


def shortened(predicate: PredicateInfo) -> str:
    doc, name = predicate.doc, predicate.name
    assert doc is not None
    mode = re.sub(
        r"\([^,()]*(?:\)|(,)\s*)", lambda cut: "(" if cut[1] else "", doc.mode_line, count=1
    )
    names = [f"A{number}" for number in range(1, predicate.arity)]
    head = f"{name}({', '.join(names)})" if names else f"({name})"
    words = "".join(f"%  {line}\n" for line in doc.text.splitlines())
    call = f"user:{name}({', '.join(['Position', *names])})"
    return f"%! {mode}\n{words}{head} :- {FORMS}(Position), {call}."


def every_opinion(hook: str, modes: str, stance: str, rules: list[Rule]) -> str:
    arguments = re.sub(r"[-?]", "", modes)
    amount = arguments.rpartition(" ")[2]
    modules = dict.fromkeys([MODULE, *(rule.module for rule in rules if hook_of(rule) == hook)])
    enabled = f"\\+ {MODULE}:disabled(Idea)"
    return "\n".join(
        [
            f"%! {hook}({modes})\n%  Idea speaks {stance} Move, by {amount} centipawns.",
            *(
                f"{hook}({arguments}) :- {asking(hook, module, arguments)}, {enabled}."
                for module in modules
            ),
        ]
    )


def idea_form(idea: str, rules: list[Rule]) -> Iterator[str]:
    """An idea that stands in no rule's head is asked of the rules that work theirs out."""
    own = [rule for rule in rules if rule.idea == idea]
    own = own or [rule for rule in rules if rule.idea is None]
    stance = "against" if all(rule.is_caution for rule in own) else "for"
    yield f"%! {idea}(?Move)\n%  The idea {idea} speaks {stance} Move."
    for hook, module in dict.fromkeys((hook_of(rule), rule.module) for rule in own):
        rest = "_Cost" if hook == "caution" else "_Claim, _Gain"
        yield f"{idea}(Move) :- {asking(hook, module, f'Move, {idea}, {rest}')}."


def hook_of(rule: Rule) -> str:
    return "caution" if rule.is_caution else "suggest"


def asking(hook: str, module: str, arguments: str) -> str:
    """A caution expects to be given its move."""
    each_move = f"{MODULE}:moves(Position, Move, _, _, _), " if hook == "caution" else ""
    return f"{FORMS}(Position), {each_move}{module}:{hook}(Position, {arguments})"
