"""The builtins that the kernel provides. Names that start with `$` serve the library alone."""

from collections.abc import Callable

from inference.kernel import (
    conditions,
    coroutining,
    dispatch,
    proof_log,
    proof_steps,
    queries,
    unknown_values,
)
from inference.kernel.builtins import clauses, control, forward_chaining, terms
from inference.kernel.loops import loop_check, pruning, watch
from inference.kernel.machine import Machine
from inference.kernel.tabling import resolution, rounds
from inference.program.builtin_registry import Builtin, Effect, declare

Primitive = tuple[str, Callable[[Machine], bool], str]

PURE: list[Primitive] = [
    ("','(0First, 0Second)", control.construct, "First holds, and then Second."),
    (";(0Either, 0Or)", control.construct, "Either holds, or Or does."),
    ("'|'(0Either, 0Or)", control.construct, "Either holds, or Or does."),
    ("->(0If, 0Then)", control.construct, "Then holds for the first answer of If."),
    ("*->(0If, 0Then)", control.construct, "Then holds for an answer of If."),
    ("\\+(0Goal)", control.construct, "Goal cannot be proved."),
    ("catch(0Goal, ?Catcher, 0Recovery)", control.catch, "Recovery runs if Goal throws Catcher."),
    ("throw(+Ball)", control.throw, "Ball goes to the nearest catch/3 that takes it."),
    ("strip_module(:Term, -Module, -Plain)", control.split_module, "Term is Plain in Module."),
    ("between(+Low, +High, ?Number)", control.between, "Number is from Low to High."),
    ("functor(?Term, ?Name, ?Arity)", terms.functor, "Term has Name and Arity."),
    ("arg(?Number, +Term, ?Argument)", terms.arg, "Argument is argument Number of Term."),
    ("=..(?Term, ?List)", terms.univ, "List is the name and the arguments of Term."),
    (
        "compound_name_arity(?Term, ?Name, ?Arity)",
        terms.name_and_arity,
        "The compound Term has Name and Arity.",
    ),
    (
        "compound_name_arguments(?Term, ?Name, ?Arguments)",
        terms.name_and_arguments,
        "The compound Term has Name and Arguments.",
    ),
    ("copy_term(+Term, -Copy)", terms.copy_term, "Copy is Term with new variables."),
    (
        "copy_term_nat(+Term, -Copy)",
        terms.copy_without_goals,
        "Copy is Term with new variables, on which no goal waits.",
    ),
    ("duplicate_term(+Term, -Copy)", terms.duplicate_term, "Copy shares no part with Term."),
    ("setarg(+Number, +Term, +Value)", terms.setarg, "Argument Number of Term becomes Value."),
    (
        "nb_setarg(+Number, +Term, +Value)",
        terms.nb_setarg,
        "Argument Number of Term becomes a copy of Value, and stays so on backtracking.",
    ),
    ("term_variables(+Term, -Variables)", terms.term_variables, "Term has Variables."),
    ("ground(@Term)", terms.ground, "Term has no variables."),
    ("acyclic_term(@Term)", terms.acyclic_term, "Term does not contain itself."),
    ("is_list(@Term)", terms.is_list, "Term is a list."),
    ("compare(?Order, @Left, @Right)", terms.compare_terms, "Left is Order to Right."),
    (
        "unifiable(@Left, @Right, -Bindings)",
        coroutining.unifiable,
        "Bindings make Left and Right one.",
    ),
    ("sort(+List, -Sorted)", terms.sort, "Sorted is List in order, without repeats."),
    ("msort(+List, -Sorted)", terms.msort, "Sorted is List in order."),
    ("keysort(+Pairs, -Sorted)", terms.keysort, "Sorted is Pairs in the order of their keys."),
    ("clause(:Head, ?Body)", clauses.find_clause, "There is a clause Head :- Body."),
    ("'$sort'(+Key, +Descending, +Distinct, +List, -Sorted)", terms.sort_on, ""),
    ("'$skip_list'(-Length, +List, -Tail)", terms.skip_cells, ""),
    ("'$tally'(+Total)", control.tally, ""),
    ("'$variant_hash'(+Term, -Hash)", terms.hash_variant, ""),
    ("'$clause'(:Head, ?Body, -About)", clauses.find_described, ""),
    ("'$body'(:Goal, -Module, -Body)", control.as_body, ""),
    ("'$route'(:Goal, -Head, -Way)", dispatch.route_of, ""),
    ("'$clauses'(:Goal)", dispatch.run_clauses, ""),
    ("'$count_rows'(+Goal, -Count)", dispatch.count_rows, ""),
    ("'$level'(-Barrier)", control.level, ""),
    ("'$cut'(+Barrier)", control.cut, ""),
    ("'$exit_catch'(-Exited)", control.exit_catch, ""),
    ("'$abort'", control.abort, ""),
    ("'$arm_cleanup'(+Handler, -Barrier)", control.arm_cleanup, ""),
    ("'$exit_cleanup'(+Barrier)", control.exit_cleanup, ""),
    ("'$open_bag'", control.open_bag, ""),
    ("'$add_to_bag'(+Term)", control.add_to_bag, ""),
    ("'$close_bag'(-List, ?Tail)", control.close_bag, ""),
    ("'$wait'(-Variable, +Goal)", coroutining.suspend_goal, ""),
    ("'$waiting'(+Variable, -Goals)", coroutining.suspended_goals, ""),
    ("'$resume'(+State)", coroutining.resume, ""),
    ("'$query_globals'(-Holder)", queries.query_globals, ""),
    ("'$new_stamp'(-Stamp)", queries.new_stamp, ""),
    ("'$table'(+Owner, +Variant, +Producer, ?Value, +HasSums)", resolution.table, ""),
    ("'$next_round'(+Table, -Totals)", rounds.next_round, ""),
    ("'$answer_value'(+Table, +Key, -Value)", resolution.answer_value, ""),
    ("'$trial'(+Goal, +Watch)", pruning.begin_trial, ""),
    ("'$follow_verdict'(+Watch)", loop_check.follow_verdict, ""),
    ("'$counted'(:Goal, +Total)", loop_check.announce_count, ""),
    ("'$observe'", watch.observe, ""),
    ("'$ignore_repeats'(+Barrier, @Term)", watch.ignore_repeats, ""),
    ("'$log'(-Old, +New)", proof_log.swap_log, ""),
    ("'$note'(+Step)", proof_log.note_step, ""),
    ("'$keep_log'(-Step)", proof_log.keep_proof, ""),
    ("'$keep_case'(+Cases, +Goal, +Log)", proof_log.keep_case, ""),
    ("'$note_gathered'(+Step, +Cases, +Mark)", proof_steps.note_gathered, ""),
    ("'$step_into'(:Goal)", proof_steps.step_into, ""),
    ("'$assume'(+Condition)", conditions.assume_condition, ""),
    ("'$condition'(-Old, +New)", conditions.swap_condition, ""),
    ("'$met'(+Symbol, +Value)", unknown_values.met, ""),
    ("'$uncertain'(+Parts)", unknown_values.meet_parts, ""),
    ("'$vague'(?Term, +Condition)", unknown_values.vague, ""),
    ("'$leave_out'(@Effect)", unknown_values.leave_out, ""),
    ("'$has_unknown'(@Term)", unknown_values.has_unknown, ""),
    ("'$may_be_unknown'", unknown_values.may_be_unknown, ""),
    ("'$stored'(:Fact)", forward_chaining.is_stored, ""),
    ("'$acting'(+Rule)", forward_chaining.note_action, ""),
    ("'$matching'(+Rule)", forward_chaining.note_rule, ""),
]
WITH_EFFECTS: list[Primitive] = [
    ("assert(:Clause)", clauses.assertz, "Clause is added after the others."),
    ("assertz(:Clause)", clauses.assertz, "Clause is added after the others."),
    ("asserta(:Clause)", clauses.asserta, "Clause is added before the others."),
    ("retract(:Clause)", clauses.retract, "Clause is removed."),
    ("'$derive'(:Fact)", forward_chaining.derive, ""),
    ("'$conclude'(:Fact)", forward_chaining.conclude, ""),
    ("'$withdraw'(:Fact)", forward_chaining.withdraw, ""),
    ("'$changes'(-Told, -Derived, -Lost)", forward_chaining.take_changes, ""),
    ("'$assert'(:Clause, +Front, -Rank)", clauses.assert_ranked, ""),
    ("'$retract'(:Head, ?Body, ?About)", clauses.retract_described, ""),
]

for _pure, _primitives in ((True, PURE), (False, WITH_EFFECTS)):
    for _mode, _function, _text in _primitives:
        _also = Effect.READS_GLOBALS if _mode.startswith("'$query_globals'") else Effect.NONE
        declare(Builtin(_mode, _function, _text, "kernel", _pure, also=_also))
