% time/1, which measures the inferences and the time that a goal takes.

:- module(statistics, [time/1]).

:- meta_predicate time(0).

%! time(:Goal)
%  Goal holds, and what each answer took is written to standard error.
time(Goal) :-
    reading(Start),
    Since = since(Start),
    (   catch(call_cleanup(Goal, Last = true), Ball, ( report(Since), throw(Ball) )),
        report(Since),
        (   Last == true
        ->  !
        ;   restart_on_retry(Since)
        )
    ;   report(Since),
        fail
    ).

restart_on_retry(_).
restart_on_retry(Since) :-
    reading(Now),
    nb_setarg(1, Since, Now),
    fail.

report(since(Start)) :-
    used(Start, Inferences, Processor, Wall),
    '$report_use'(Inferences, Processor, Wall).

reading(reading(Inferences, Processor, Wall)) :-
    get_time(Wall),
    statistics(cputime, Processor),
    statistics(inferences, Inferences).

used(reading(Inferences0, Processor0, Wall0), Inferences, Processor, Wall) :-
    reading(reading(Inferences1, Processor1, Wall1)),
    Inferences is Inferences1 - Inferences0,
    Processor is Processor1 - Processor0,
    Wall is Wall1 - Wall0.
