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

% hornbook: ignore-file unknown_predicate

:- module(forward, [
    '$settle'/1, '$settle_afresh'/1, '$derived'/2, '$fact_step'/3, op(1200, xfx, ==>)
]).

% These fail if a rule is changed meanwhile.
'$settle'(Strata) :-
    drain(Strata, _),
    act(Strata).

'$settle_afresh'(Strata) :-
    forall(member(Stratum, Strata), ( all('$firings':start(Stratum)), drain([Stratum], _) )),
    all(( '$firings':acted(_, Key, Values), '$derive'('$firings':lapsed(Key, Values)) )),
    '$settle'(Strata).

all(Goal) :- \+ ( Goal, fail ).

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
    gained(Told, Derived, Pred-Fact),
    ( State == shaken -> \+ is_gone(Fact) ; true ),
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
act(Strata) :-
    \+ ( retract('$firings':lapsed(Key, Values)), lapse(Key, Values), fail ),
    (   retract('$firings':due(Key, Values))
    ->  (   is_fired(Key, Values, Number, Actions),
            '$variant_hash'(Key-Values, Hash),
            \+ '$firings':acted(Hash, Key, Values)
        ->  '$derive'('$firings':acted(Hash, Key, Values)),
            '$acting'(Number),
            ( call(Actions) -> true ; '$failed'(Number, Actions) ),
            drain(Strata, State),
            ( State == quiet -> true ; '$count_firing'(Number) )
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

% Step is for a fact that '$clause'/3 has found. One of origin 1 was derived.
'$fact_step'(Fact, About, Step) :-
    ( About = Rank-1-_ -> derivation(Fact, Rank, Step) ; Step = by(Fact, About, fact, []) ).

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
    ( '$clause'('$firings':Record, true, Rank-_-_) -> true ).
