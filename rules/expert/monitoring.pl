% Monitoring: which of many things that depend on each other is the one to send someone to.
%
% This file holds rules only. Load it with a site, such as the bundled `waterworks`, and record
% readings as they come:
%
%     hornbook monitoring waterworks
%     ?- record(generator, temperature, 104).
%
% When one thing fails, those that depend on it soon read badly too, and an alarm for each would
% bury the cause. So a fault is put down to a fault further up, where there is one.
%
% The rules are forward rules. Each fires when its conditions come to hold, and its conclusion goes
% when they no longer do, so no rule here has to clear an alarm.

:- use_module(library(forward)).


% What a site tells us.

%! depends_on(?Thing, ?Supplier)
%  Thing depends on Supplier.
%! safe_range(?Thing, ?Measure, ?Low, ?High)
%  The Measure of Thing should be from Low to High.
%! reading(?Thing, ?Measure, ?Value)
%  The Measure of Thing reads Value.
%! in_maintenance(?Thing)
%  Thing is being worked on.
:- dynamic depends_on/2, safe_range/4, reading/3, in_maintenance/1.

%! record(+Thing, +Measure, +Value)
%  Value takes the place of the last reading. It arrives before that one goes, so that a fault which
%  lasts is never cleared in between, and raises one alarm.
record(Thing, Measure, Value) :-
    must_be(number, Value),
    findall(Old, reading(Thing, Measure, Old), Earlier),
    assertz(reading(Thing, Measure, Value)),
    forall(member(Old, Earlier), once(retract(reading(Thing, Measure, Old)))).


% Faults. A forward rule may call a backward one, and notices changes to the facts that it reads.

%! out_of_range(?Thing, ?Measure)
%  Thing is out of range for Measure.
out_of_range(Thing, Measure) :-
    reading(Thing, Measure, Value),
    safe_range(Thing, Measure, Low, High),
    ( Value < Low ; Value > High ).

%! faulty(?Thing)
%  Thing is faulty.
out_of_range(Thing, _Measure) ==> faulty(Thing).


% How far a fault reaches. Things may depend on each other in a circle. The second rule still ends,
% since a fact is concluded once, and the whole circle is cleared when the fault is.

%! threatens(?Source, ?Thing)
%  A fault in Source threatens Thing.
faulty(Source), depends_on(Thing, Source) ==> threatens(Source, Thing).
threatens(Source, Supplier), depends_on(Thing, Supplier) ==> threatens(Source, Thing).

%! impact(?Source, ?Count)
%  The number of other things that the fault in Source threatens is Count.
faulty(Source),
    aggregate_all(count, ( threatens(Source, Thing), Thing \== Source ), Count)
    ==> impact(Source, Count).


% Where to look. Of two faults in one circle either may be the cause, so neither explains the other.

%! explains(?Source, ?Thing)
%  Source is behind the fault in Thing.
faulty(Thing), threatens(Source, Thing), \+ threatens(Thing, Source) ==> explains(Source, Thing).

%! alarm(?Thing)
%  There is an alarm for Thing.
faulty(Thing), \+ explains(_, Thing), \+ in_maintenance(Thing) ==> alarm(Thing).

% An action runs once for each alarm, when all the conclusions are up to date. The impact is looked
% up inside it: as a condition, each new count would be a new firing, and call someone out again.

alarm(Thing) ==> { call_out(Thing) }.

%! call_out(+Thing)
%  Someone is sent to Thing.
call_out(Thing) :-
    impact(Thing, Count),
    format("Alarm: check ~w. Others at risk: ~d.~n", [Thing, Count]).
