% Tests of the monitoring rules. Run with: hornbook test monitoring
%
% The mains feed a and b, which need each other, and c hangs on b. Each should read from 1 to 9.

:- begin_tests(monitoring, [setup(forall(site(Fact), assertz(user:Fact))),
                            cleanup(forall(site(Fact), retract(user:Fact)))]).

site(depends_on(Thing, Supplier)) :- member(Thing-Supplier, [a-mains, a-b, b-a, c-b]).
site(safe_range(Thing, load, 1, 9)) :- member(Thing, [mains, a, b, c]).

% Goal holds once Readings have come in, in order, and Said is what the alarms wrote meanwhile.
after(Readings, Goal) :- after(Readings, Goal, _).
after(Readings, Goal, Said) :-
    call_cleanup(( with_output_to(atom(Said), maplist(comes_in, Readings)), once(Goal) ),
                 with_output_to(atom(_), retractall(user:reading(_, load, _)))).

comes_in(Thing-Value) :- record(Thing, load, Value).

alarms(Things) :- findall(Thing, alarm(Thing), Found), sort(Found, Things).

case([a-1, b-9], []).
case([c-0], [c]).
case([c-10, b-0], [b]).
case([a-0, b-0, c-0], [a, b]).
case([a-0, b-0, mains-0], [mains]).
case([mains-0, c-0, mains-5], [c]).

test(alarms, [forall(case(Readings, Expected)), Things == Expected]) :-
    after(Readings, alarms(Things)).

test(impact, [forall(member(Thing-Expected, [mains-3, a-2, c-0])), Count == Expected]) :-
    after([Thing-0], impact(Thing, Count)).

test(a_circle_does_not_keep_itself_at_risk, fail) :- after([mains-0, mains-5], threatens(_, _)).

test(a_reading_replaces_the_last, Values == [4]) :-
    after([a-3, a-4, a-4], findall(Value, reading(a, load, Value), Values)).

test(a_lasting_fault_calls_out_once, Said == 'Alarm: check a. Others at risk: 2.\n') :-
    after([a-0, a-12, a-12], true, Said).

test(a_fault_that_returns_calls_out_again, Times == 2) :-
    after([c-0, c-5, c-0], true, Said),
    aggregate_all(count, sub_atom(Said, _, _, _, 'Alarm'), Times).

test(maintenance_silences_a_fault_and_those_that_it_explains,
     [setup(assertz(user:in_maintenance(b))), cleanup(retract(user:in_maintenance(b))),
      Said == '']) :-
    after([b-0, c-0], faulty(b), Said).

:- end_tests(monitoring).
