% Forward rules: `Conditions ==> Conclusions`. This file works through the changes to their facts.
%
% Each firing is kept as a record, and a conclusion stands while some firing gives it. Every rule
% adds clauses to the module '$firings', where Pred is the number of a predicate:
%
%     start(Stratum)                      fires the rule for all the facts that there are
%     after_gain(Pred, Stratum, Fact)     fires it for those matches that a new Fact allows
%     after_loss(Pred, Stratum, Fact)     and for those that the loss of Fact allows
%     undo_for_gain(Pred, Fact)           removes the firings that a new Fact may contradict
%     undo_for_loss(Pred, Fact)           and those that may have rested on Fact
%     concludes(Pred, Fact, Record, Rule)
%     acts(Key, Values, Record, Number, Actions)
%
% Firings are removed first, until all that remain are sound. Then the facts that still have a
% firing are put back. Only then does the lowest stratum with unseen changes look for new matches.
%
% A match that rests on unknown values is no firing. Its conclusions are uncertain facts, which are
% drawn while `doubting`, after the firm ones of their stratum. They have no records, so once the
% rules are `in_doubt`, every change starts them afresh.

% hornbook: ignore-file unknown_predicate

:- module(forward, [
    '$settle'/1, '$settle_afresh'/1, '$derived'/2, op(1200, xfx, ==>)
]).

% These fail if a rule is changed meanwhile.
'$settle'(Strata) :-
    ( is_caught_up(Strata, _) -> act(Strata) ; '$start_afresh' ).

'$settle_afresh'(Strata) :-
    forall(member(Stratum, Strata), start(Stratum)),
    all(( '$firings':acted(_, Key, Values), '$derive'('$firings':lapsed(Key, Values)) )),
    act(Strata).

start(Stratum) :-
    all('$firings':start(Stratum)),
    drain([Stratum], _),
    (   '$firings':in_doubt
    ->  '$derive'('$firings':doubting),
        all('$firings':start(Stratum)),
        drain([Stratum], _),
        '$withdraw'('$firings':doubting)
    ;   true
    ).

all(Goal) :- \+ ( Goal, fail ).

is_caught_up(Strata, State) :-
    (   '$firings':in_doubt
    ->  '$changes'([], [], []),
        State = quiet
    ;   drain(Strata, State),
        \+ '$firings':in_doubt
    ).

% A firing is firm if neither its match nor what it concludes or does needs an unknown value.
weigh(Fire, Facts, Actions) :-
    '$condition'(Now, Now),
    (   Now == 0,
        \+ '$has_unknown'(Fire)
    ->  '$firings':Fire
    ;   '$truth'('$conclude'('$firings':in_doubt), _),
        (   Now == 0,
            \+ '$has_unknown'(Facts-Actions)
        ->  masked(Fire, Masked),
            '$firings':Masked
        ;   '$firings':doubting,
            must_be_facts(Facts),
            all(( member(Fact, Facts), '$conclude'(Fact) )),
            Actions \== [],
            '$leave_out'(Facts-Actions)
        )
    ).

% A record has '$masked' in place of each value that is not known.
masked(Term, Masked) :-
    Term =.. [Name|Values],
    mask_each(Values, Stored),
    Masked =.. [Name|Stored].

mask_each([], []).
mask_each([Value|Values], [Stored|More]) :-
    ( '$has_unknown'(Value) -> Stored = '$masked' ; Stored = Value ),
    mask_each(Values, More).

% The agenda pairs each stratum with the changes that it has yet to see, the latest first. State is
% quiet if nothing changed, steady if facts were only gained, and shaken once one has been lost.
drain(Strata, State) :-
    idle(Strata, Agenda),
    drain(Agenda, [], quiet, State).

idle([], []).
idle([Stratum|Strata], [Stratum-[]|Agenda]) :- idle(Strata, Agenda).

drain(Agenda, Doubted, State, Last) :-
    '$changes'(Told, Derived, Lost),
    (   Told-Derived-Lost \== []-[]-[]
    ->  \+ ( member(_-Fact, Told), '$withdraw'(Fact), fail ),
        \+ ( member(Pred-Fact, Lost), '$firings':undo_for_loss(Pred, Fact), fail ),
        \+ ( gained(Told, Derived, Pred-Fact), '$firings':undo_for_gain(Pred, Fact), fail ),
        tell_each(Agenda, news(Told, Derived, Lost), Later),
        (   Lost == []
        ->  ( State == quiet -> Next = steady ; Next = State ),
            drain(Later, Doubted, Next, Last)
        ;   drain(Later, [Lost|Doubted], shaken, Last)
        )
    ;   Doubted \== []
    ->  \+ ( member(Some, Doubted), member(Pred-Fact, Some), rederive(Pred, Fact), fail ),
        drain(Agenda, [], State, Last)
    ;   lowest(Agenda, Stratum, News, Later)
    ->  \+ ( member(Each, News), match(Each, Stratum, State), fail ),
        drain(Later, [], State, Last)
    ;   Last = State
    ).

gained(Told, Derived, Change) :- ( member(Change, Told) ; member(Change, Derived) ).

tell_each([], _, []).
tell_each([Stratum-News|Agenda], Latest, [Stratum-[Latest|News]|Later]) :-
    tell_each(Agenda, Latest, Later).

lowest([Stratum-News|Agenda], Lowest, Found, [Stratum-[]|Later]) :-
    (   News == []
    ->  lowest(Agenda, Lowest, Found, Later)
    ;   Lowest = Stratum,
        reverse(News, Found),
        Later = Agenda
    ).

match(news(Told, Derived, _), Stratum, State) :-
    gained(Told, Derived, Pred-Gain),
    (   Gain = '$uncertain'(Fact, Parts)
    ->  '$uncertain'(Parts)
    ;   Fact = Gain,
        ( State == shaken -> \+ is_gone(Fact) ; true )
    ),
    '$firings':after_gain(Pred, Stratum, Fact).
match(news(_, _, Lost), Stratum, _) :-
    member(Pred-Fact, Lost),
    '$firings':after_loss(Pred, Stratum, Fact).

is_gone(Fact) :- \+ '$stored'(Fact).

% A conclusion on a cycle goes as soon as one firing does, since the others may rest on itself.
% Any other goes with its last firing.
doubt(Pred, Fact) :- ( is_supported(Pred, Fact) -> true ; '$withdraw'(Fact) ).

rederive(Pred, Fact) :- ( is_supported(Pred, Fact) -> '$conclude'(Fact) ; true ).

is_supported(Pred, Fact) :-
    '$firings':concludes(Pred, Fact, Record, _),
    '$firings':Record.

must_be_facts(Facts) :-
    (   member(_:Fact, Facts),
        \+ ground(Fact)
    ->  '$not_a_fact'(Fact)
    ;   true
    ).

% Actions run one at a time, and only when all conclusions stand. A firing that was removed and
% found again in between has not lapsed, and so does not act twice.
act(_) :- '$condition'(Now, Now), Now \== 0, !.  % a rule may have met an error
act(Strata) :-
    \+ ( retract('$firings':lapsed(Key, Values)), lapse(Key, Values), fail ),
    (   retract('$firings':due(Key, Values))
    ->  (   is_fired(Key, Values, Number, Actions),
            '$variant_hash'(Key-Values, Hash),
            \+ '$firings':acted(Hash, Key, Values)
        ->  '$derive'('$firings':acted(Hash, Key, Values)),
            '$acting'(Number),
            all(( call(Actions) -> true ; '$failed'(Number, Actions) )),
            (   is_caught_up(Strata, State)
            ->  ( State == quiet -> true ; '$count_firing'(Number) )
            ;   '$count_firing'(Number),
                '$start_afresh'
            )
        ;   true
        ),
        act(Strata)
    ;   true
    ).

is_fired(Key, Values, Number, Actions) :-
    '$firings':acts(Key, Values, Record, Number, Actions),
    Record =.. [_, Hash|_],
    Together =.. [values|Values],
    '$variant_hash'(Together, Hash),
    '$firings':Record.

lapse(Key, Values) :-
    (   is_fired(Key, Values, _, _)
    ->  true
    ;   '$variant_hash'(Key-Values, Hash),
        retractall('$firings':acted(Hash, Key, Values))
    ).

% A query that records its proof has matched the derived Fact, which has Rank.
'$derived'(Fact, Rank) :- '$explained'('$forward':derivation(Fact, Rank, Step), _, [Step]).

% The conditions of a rule are proved from facts older than its firing, so no proof goes in a circle.
derivation(Fact, Rank, Step) :-
    (   nb_current('$derived_before', Since),
        integer(Since),
        Rank >= Since
    ->  b_setval('$derived_before', too_new),
        Step = by(Fact, Rank-1-[], fact, [])
    ;   '$proved_before'(Rank, Step)
    ->  true
    ;   support(Fact, Fired, Module:rule(RuleRank, Rule, Conditions)),
        About = RuleRank-_-_,
        once('$clause'(Module:Rule, true, About)),
        ( nb_current('$derived_before', Outer) -> true ; Outer = [] ),
        b_setval('$derived_before', Fired),
        ( prove_each(Conditions, Module, Fired, Steps) -> true ; Steps = [] ),
        b_setval('$derived_before', Outer),
        '$keep_step'(by(Fact, About, rule, Steps), Step),
        '$proved_before'(Rank, Step)
    ->  true
    ;   Step = by(Fact, Rank-1-[], fact, [])
    ).

prove_each([], _, _, []).
prove_each([Goal|Goals], Module, Fired, [Step|Steps]) :-
    '$truth'('$record'(Module:Goal, Step), true),
    b_getval('$derived_before', Fired),
    prove_each(Goals, Module, Fired, Steps).

% The oldest firing that gives a fact rests only on older facts.
support(Fact, Since, Rule) :-
    findall(Rank-Each, firing(Fact, Rank, Each), Firings),
    keysort(Firings, [Since-Rule|_]).

firing(Fact, Rank, Rule) :-
    '$firings':concludes(_, Fact, Record, Rule),
    copy_term(Record, Stored),
    ( '$clause'('$firings':Stored, true, Rank-_-_) -> true ),
    Stored =.. [_|Kept],
    Record =.. [_|Values],
    maplist(unmasked, Kept, Values).

unmasked(Stored, Value) :- ( Stored == '$masked' -> true ; Value = Stored ).
