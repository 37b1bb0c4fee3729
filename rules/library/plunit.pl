% Running rule tests. A test's expectation is checked here, where no program can redefine a step.

:- module(plunit, [run_tests/0, run_tests/1, set_test_options/1, '$attempt_test'/4]).

:- dynamic silent/1.

%! run_tests
%  Every test is run and reported, and none fails.
run_tests :-
    run(_).

%! run_tests(+Chosen)
%  The Chosen tests are run and reported, and none fails.
%  That is a unit, `Unit:Test`, `Unit:[Test, ...]` or a list of these.
run_tests(Chosen) :-
    must_be(nonvar, Chosen),
    run(Chosen).

run(Chosen) :- ( silent(Silent) -> true ; Silent = false ), '$run_tests'(Chosen, Silent).

%! set_test_options(+Options)
%  With `silent(true)` in Options, run_tests/0 reports only failures.
set_test_options(Options) :-
    '$only_options'(test, Options),
    ( option(silent(Silent), Options) -> asserta(silent(Silent)) ; true ).

% '$attempt_test'(+Expectation, +Module, +Body, -Result) fails if Body should have an answer and
% has none. Any other Result but `passed` holds what there is to say about the failure.
'$attempt_test'(true(Conditions), Module, Body, Result) :-
    once(Module:Body),
    (   \+ Module:Conditions
    ->  culprit(Conditions, Module, Condition),
        Result = wrong(Condition)
    ;   Result = passed
    ).
'$attempt_test'(fail(_), Module, Body, Result) :-
    ( call(Module:Body) -> Result = answered(Body) ; Result = passed ).
'$attempt_test'(throws(_), Module, Body, answered(Body)) :-
    once(Module:Body).
'$attempt_test'(all(Comparison), Module, Body, Result) :-
    answers(Comparison, Module, Body, Test, Found, Expected),
    compared(Found, Expected, Module:Test, Result).
'$attempt_test'(set(Comparison), Module, Body, Result) :-
    answers(Comparison, Module, Body, Test, Found, Expected),
    sort(Found, FoundSet),
    sort(Expected, ExpectedSet),
    compared(FoundSet, ExpectedSet, Module:Test, Result).

culprit(Conditions, Module, Culprit) :-
    (   Conditions = (First, Rest)
    ->  ( call(Module:First) -> culprit(Rest, Module, Culprit) ; culprit(First, Module, Culprit) )
    ;   Culprit = Conditions
    ).

answers(Comparison, Module, Body, Test, Found, Expected) :-
    Comparison =.. [Test, Template, Expected],
    must_be(list, Expected),
    findall(Template, Module:Body, Found).

compared(Found, Expected, Test, Result) :-
    (   maplist(Test, Found, Expected)
    ->  Result = passed
    ;   Result = differ(Found, Expected)
    ).
