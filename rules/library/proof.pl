% The interpreter that records a proof of a goal as it runs it. The search is the machine's own,
% with real cuts, so the answers and the effects are those of an ordinary query. A step of a proof
% is one of:
%
%     by(Head, About, Shape, Steps)    a clause gave Head; its Shape is fact or rule
%     builtin(Goal)
%     gathered(Goal, LeftOut, Steps)   a builtin that ran another goal for all its answers
%     slot(Goal, Origin, Steps)        a frame's slot, and where its value came from
%     absent(Goal)                     Goal has no proof
%     lemma(Number)                    the step that first gave a tabled answer
%     shared(Goal)                     a tabled answer whose proof is left for later
%     told(Goal, Words)                an answer in an interview; see also certainty.pl

:- module(proof, ['$explain'/2, '$explain'/3, '$trace'/1, '$fact_step'/3]).

'$explain'(Goal, Result) :- '$explain'(Goal, [], Result).

% Where many rows are explained in turn, Row is row(Values) and not []. A table that is about none
% of those values is then the ordinary one, which lasts from row to row.
'$explain'(Module:Goal, Row, Goal-Steps) :-
    prove_opaque(Module:Goal, Row, Steps, []).

% While a goal is traced, the second argument of the query's globals is the depth of the call.
'$trace'(Goal) :-
    '$query_globals'(Globals),
    setarg(2, Globals, 0),
    prove_opaque(Goal, [], _, []).

traced(Way, Head, Globals, Depth, Active, Steps, Rest) :-
    ( '$port'(call, Depth, Head) ; '$port'(fail, Depth, Head), fail ),
    Inner is Depth + 1,
    setarg(2, Globals, Inner),
    '$level'(Before),
    solve(Way, Head, Active, Steps, Rest),
    '$level'(After),
    setarg(2, Globals, Depth),
    '$port'(exit, Depth, Head),
    (   Before == After
    ->  !
    ;   ( true ; '$port'(redo, Depth, Head), fail )
    ).

% Active lists the watched calls above this one, as Depth-Hash.
prove_opaque(Goal, Active, Steps, Rest) :-
    '$body'(Goal, Module, Body),
    '$level'(Cut),
    prove(Body, Module, Cut, Active, Steps, Rest).

prove(true, _, _, _, Steps, Steps) :- !.
prove(!, _, Cut, _, Steps, Steps) :- !,
    '$cut'(Cut).
prove((First, Second), Module, Cut, Active, Steps, Rest) :- !,
    prove(First, Module, Cut, Active, Steps, Middle),
    prove(Second, Module, Cut, Active, Middle, Rest).
prove((Either ; Or), Module, Cut, Active, Steps, Rest) :- !,
    either(Either, Or, Module, Cut, Active, Steps, Rest).
prove('|'(Either, Or), Module, Cut, Active, Steps, Rest) :- !,
    either(Either, Or, Module, Cut, Active, Steps, Rest).
prove((If -> Then), Module, Cut, Active, Steps, Rest) :- !,
    prove_opaque(Module:If, Active, Steps, Middle),
    !,
    prove(Then, Module, Cut, Active, Middle, Rest).
prove((If *-> Then), Module, Cut, Active, Steps, Rest) :- !,
    prove_opaque(Module:If, Active, Steps, Middle),
    prove(Then, Module, Cut, Active, Middle, Rest).
prove(Inner:Goal, _, Cut, Active, Steps, Rest) :- atom(Inner), !,
    '$body'(Inner:Goal, Module, Body),
    prove(Body, Module, Cut, Active, Steps, Rest).
prove(Goal, Module, _, Active, Steps, Rest) :-
    '$route'(Module:Goal, Head, Way),
    '$query_globals'(Globals),
    Globals = _-Depth,
    (   Depth == []
    ->  solve(Way, Head, Active, Steps, Rest)
    ;   traced(Way, Head, Globals, Depth, Active, Steps, Rest)
    ).

either((If -> Then), Else, Module, Cut, Active, Steps, Rest) :- !,
    (   prove_opaque(Module:If, Active, Steps, Middle)
    ->  prove(Then, Module, Cut, Active, Middle, Rest)
    ;   absent(Module:If, Steps, Middle),
        prove(Else, Module, Cut, Active, Middle, Rest)
    ).
either((If *-> Then), Else, Module, Cut, Active, Steps, Rest) :- !,
    (   prove_opaque(Module:If, Active, Steps, Middle)
    *-> prove(Then, Module, Cut, Active, Middle, Rest)
    ;   absent(Module:If, Steps, Middle),
        prove(Else, Module, Cut, Active, Middle, Rest)
    ).
either(Either, Or, Module, Cut, Active, Steps, Rest) :-
    (   prove(Either, Module, Cut, Active, Steps, Rest)
    ;   prove(Or, Module, Cut, Active, Steps, Rest)
    ).

% The goal is kept as it is now: what is bound later was not part of the question.
absent(Goal, [absent(Copy)|Rest], Rest) :- copy_term_nat(Goal, Copy).

solve(clauses, Head, Active, [Step|Rest], Rest) :-
    resolve(Head, Active, Step).
solve(builtin, Module:Goal, Active, Steps, Rest) :-
    builtin(Goal, Module, Active, Steps, Rest).
solve(best, Module:Goal, _, Steps, Rest) :-
    functor(Goal, Name, Arity),
    '$nature'(Module, Name, Arity, Nature),
    ( Nature == weighed ; Nature = askable(_, _) ),
    !,
    '$entered'(Module:Goal, true, Own),
    append(Own, Rest, Steps).
solve(tabled, Head, Active, [shared(Head)|Rest], Rest) :- is_common(Active, Head), !,
    call(Head).
solve(best, Head, Active, [shared(Head)|Rest], Rest) :- is_common(Active, Head), !,
    call(Head).
solve(tabled, Head, _, [lemma(Number)|Rest], Rest) :-
    '$table'([], Head, '$proof':justify(Head, Number), Number).
solve(best, Module:Goal, _, [lemma(Number)|Rest], Rest) :-
    '$generalised'(Module:Goal, General, Key, Moded, Wanted),
    functor(Goal, Name, Arity),
    Producer = '$proof':justify_best(Module:General, Moded, Best-Number),
    '$table'([], Module:Name/Arity-Key, Producer, Best-Number),
    Best = Wanted.
solve(watched, Head, Active, Steps, Rest) :-
    (   Active == tabled
    ->  solve(tabled, Head, Active, Steps, Rest)
    ;   '$variant_hash'(Head, Hash),
        ( Active = row(_) -> Above = [] ; Above = Active ),
        descend(Above, Hash, Head, Steps, Rest)
    ).

is_common(row(Values), _:Goal) :-
    \+ ( compound(Goal), arg(_, Goal, Argument), member(Value, Values), Argument == Value ).

% As in the machine, a loop sends the search back to the outermost watched call, and on by tables.
descend([], Hash, Head, Steps, Rest) :-
    catch(
        solve(clauses, Head, [1-Hash], Steps, Rest),
        '$looped',
        solve(tabled, Head, [], Steps, Rest)
    ).
descend([Above-Other|Active], Hash, Head, Steps, Rest) :-
    Depth is Above + 1,
    (   ( Depth < 200 ; Depth /\ (Depth - 1) =:= 0 ),
        memberchk(_-Hash, [Above-Other|Active]),
        '$can_table'(Head)
    ->  throw('$looped')
    ;   solve(clauses, Head, [Depth-Hash, Above-Other|Active], Steps, Rest)
    ).

resolve(Module:Head, Active, by(Module:Head, About, Shape, Steps)) :-
    '$level'(Cut),
    '$clause'(Module:Head, Body, Found),
    (   Found = Rank-1-_
    ->  Shape = rule,
        derived(Module:Head, Rank, Active, About, Steps)
    ;   About = Found,
        ( Body == true -> Shape = fact ; Shape = rule ),
        prove(Body, Module, Cut, Active, Steps, [])
    ).

'$fact_step'(Fact, Found, by(Fact, About, Shape, Steps)) :-
    (   Found = Rank-1-_
    ->  Shape = rule,
        derived(Fact, Rank, [], About, Steps)
    ;   by(About, Shape, Steps) = by(Found, fact, [])
    ).

% A fact of origin 1 was derived by a forward rule, whose conditions can be proved from older facts.
derived(Fact, Rank, Active, About, Steps) :-
    ( nb_current('$derived_before', Outer), Outer \== [] -> Rank < Outer ; Outer = [] ),
    '$support'(Fact, Since, Module:rule(RuleRank, Rule, Conditions)),
    About = RuleRank-_-_,
    once('$clause'(Module:Rule, true, About)),
    b_setval('$derived_before', Since),
    ( prove_each(Conditions, Module, Active, Steps) -> true ; Steps = [] ),
    b_setval('$derived_before', Outer).

prove_each([], _, _, []).
prove_each([Goal|Goals], Module, Active, Steps) :-
    prove_opaque(Module:Goal, Active, Steps, Rest),
    prove_each(Goals, Module, Active, Rest).

% The first proof of an answer rests only on earlier answers, so a proof never goes in a circle.
justify(Head, Number, Table, Key) :-
    resolve(Head, tabled, Step),
    \+ '$answer_value'(Table, Key, _),
    '$keep_lemma'(Step, Number).

justify_best(Head, Modes-Found, Best-Number, Table, Key) :-
    resolve(Head, tabled, Step),
    (   '$answer_value'(Table, Key, Old-_)
    ->  '$improved'(Modes, Old, Found, Best)
    ;   Best = Found
    ),
    '$keep_lemma'(Step, Number).

builtin(Goal, Module, Active, Steps, Rest) :-
    negation(Goal, Negated),
    !,
    (   '$query_globals'(_-[])
    ->  \+ Module:Negated
    ;   \+ prove_opaque(Module:Negated, Active, _, [])
    ),
    absent(Module:Negated, Steps, Rest).
builtin(once(Goal), Module, Active, Steps, Rest) :- !,
    once(prove_opaque(Module:Goal, Active, Steps, Rest)).
builtin(ignore(Goal), Module, Active, Steps, Rest) :- !,
    prove_opaque(Module:(Goal -> true ; true), Active, Steps, Rest).
builtin(catch(Goal, Catcher, Recovery), Module, Active, Steps, Rest) :- !,
    catch(
        prove_opaque(Module:Goal, Active, Steps, Rest),
        Catcher,
        prove_opaque(Module:Recovery, Active, Steps, Rest)
    ).
builtin(Goal, Module, Active, Steps, Rest) :-
    choosing(Goal, Inner, '$proof':prove_opaque(Module:Inner, Active, Steps, Rest), Choosing),
    !,
    call(Module:Choosing).
builtin(Call, Outer, Active, Steps, Rest) :-
    compound(Call),
    compound_name_arguments(Call, call, [Closure|Extra]),
    strip_module(Outer:Closure, Module, Plain),
    callable(Plain),
    Plain \= _:_,
    !,
    ( atom(Plain) -> Name = Plain, Given = [] ; compound_name_arguments(Plain, Name, Given) ),
    append(Given, Extra, Arguments),
    Goal =.. [Name|Arguments],
    prove_opaque(Module:Goal, Active, Steps, Rest).
builtin(Goal, Module, _, [gathered(Module:Goal, LeftOut, Steps)|Rest], Rest) :-
    gathering(Goal, Module, Notes, Noting, Inner),
    !,
    duplicate_term(notes(0, []), Notes),
    call(Module:Noting),
    Notes = notes(Count, Noted),
    relevant(Noted, Inner, [], Steps),
    LeftOut is max(0, Count - 100).
builtin(Goal, Module, Active, [slot(Module:Goal, Origin, Steps)|Rest], Rest) :-
    Goal = slot(Frame, Slot, Value),
    predicate_property(Module:Goal, meta_predicate(_)),  % and so not a program's Python predicate
    !,
    '$slot'(Module:Frame, Slot, Value, '$proof':recording(Active), Origin, Steps).
builtin(Goal, Module, _, [builtin(Module:Goal)|Rest], Rest) :-
    call(Module:Goal).

recording(Active, Goal, Steps) :- prove_opaque(Goal, Active, Steps, []).

negation(\+ Goal, Goal).
negation(not(Goal), Goal).
negation(tnot(Goal), Goal).

% These goals only choose among the answers of Inner, so Proving can stand in for it.
% distinct/1,2 is left out: one of its answers stands for many proofs.
choosing(limit(Count, Inner), Inner, Proving, limit(Count, Proving)).
choosing(offset(Count, Inner), Inner, Proving, offset(Count, Proving)).
choosing(order_by(Keys, Inner), Inner, Proving, order_by(Keys, Proving)).
choosing(call_nth(Inner, Number), Inner, Proving, call_nth(Proving, Number)).

% Noting is Goal, with the goals that it runs made to leave their proofs in Notes.
gathering(forall(If, Then), Module, Notes, forall(NotedIf, NotedThen), _) :-
    noting(If, Module, Notes, NotedIf, _),
    noting(Then, Module, Notes, NotedThen, _).
gathering(Goal, Module, Notes, Noting, Inner) :-
    compound(Goal),
    compound_name_arguments(Goal, Name, [Template, Generator, Result]),
    memberchk(Name, [findall, bagof, setof, aggregate, aggregate_all]),
    noting(Generator, Module, Notes, Noted, Plain),
    Noting =.. [Name, Template, Noted, Result],
    (   memberchk(Name, [findall, aggregate_all])
    ->  true
    ;   Inner = Plain
    ).

noting(Goal, Outer, Notes, Noted, Plain) :-
    strip_module(Outer:Goal, Module, Bare),
    (   nonvar(Bare),
        Bare = Variables^Inner
    ->  Noted = Variables^Rest,
        noting(Inner, Module, Notes, Rest, Plain)
    ;   Noted = '$proof':noted(Module:Bare, Notes),
        Plain = Bare
    ).

% The first hundred answers are kept, the latest first.
noted(Module:Goal, Notes) :-
    prove_opaque(Module:Goal, [], Steps, []),
    Notes = notes(Before, Noted),
    Count is Before + 1,
    nb_setarg(1, Notes, Count),
    (   Count =< 100
    ->  lemmas(Steps, Lemmas),
        nb_setarg(2, Notes, [Goal-Lemmas|Noted])
    ;   true
    ).

lemmas([], []).
lemmas([Step|Steps], [lemma(Number)|Lemmas]) :- '$keep_lemma'(Step, Number), lemmas(Steps, Lemmas).

% Of the answers that bagof/3 sorts into groups, only this group's are reasons.
relevant([], _, Steps, Steps).
relevant([Answer-Lemmas|Earlier], Inner, Later, Steps) :-
    ( Answer \= Inner -> Found = Later ; append(Lemmas, Later, Found) ),
    relevant(Earlier, Inner, Found, Steps).
