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
%  The {Thing:words} depends on the {Supplier:words}.
%  @not The {Thing:words} does not depend on the {Supplier:words}.
%  @not The {Thing:words} depends on nothing.
%  @not Nothing depends on the {Supplier:words}.
%  @not Nothing depends on another thing.
%! safe_range(?Thing, ?Measure, ?Low, ?High)
%  The {Measure:words} of the {Thing:words} should be from {Low} to {High}.
%  @not No safe range is set for the {Measure:words} of the {Thing:words}.
%  @not No safe range is set for the {Thing:words}.
%! reading(?Thing, ?Measure, ?Value)
%  The {Measure:words} of the {Thing:words} reads {Value}.
%  @not There is no reading of the {Measure:words} of the {Thing:words}.
%  @not There is no reading of the {Thing:words}.
%  @not There are no readings.
%! in_maintenance(?Thing)
%  The {Thing:words} is being worked on.
%  @not The {Thing:words} is not being worked on.
%  @not Nothing is being worked on.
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
%  The {Measure:words} of the {Thing:words} is out of range.
%  @not No reading of the {Measure:words} of the {Thing:words} is out of range.
%  @not No reading of the {Thing:words} is out of range.
%  @not No reading of {Measure:words} is out of range.
%  @not No reading is out of range.
%  @working
out_of_range(Thing, Measure) :-
    reading(Thing, Measure, Value),
    safe_range(Thing, Measure, Low, High),
    outside(Value, Low, High).

%! outside(+Value, +Low, +High)
%  Value is outside the range from Low to High.
%  @not Value is within the range from Low to High.
%  @hidden
outside(Value, Low, High) :- Value < Low ; Value > High.

%! faulty(?Thing)
%  The {Thing:words} is faulty.
%  @not The {Thing:words} shows no fault.
%  @not Nothing shows a fault.
out_of_range(Thing, _Measure) ==> faulty(Thing).


% How far a fault reaches. Things may depend on each other in a circle. The second rule still ends,
% since a fact is concluded once, and the whole circle is cleared when the fault is.

%! threatens(?Source, ?Thing)
%  A fault in the {Source:words} threatens the {Thing:words}.
%  @not No fault in the {Source:words} threatens the {Thing:words}.
%  @not No fault in the {Source:words} threatens another thing.
%  @not No fault threatens the {Thing:words}.
%  @not Nothing is under threat.
faulty(Source), depends_on(Thing, Source) ==> threatens(Source, Thing).
faulty(Source), threatens(Source, Supplier), depends_on(Thing, Supplier)
    ==> threatens(Source, Thing).

%! impact(?Source, ?Count)
%  The fault in the {Source:words} threatens {Count:plural(other thing, other things)}.
%  @not The {Source:words} has no fault that threatens exactly {Count:plural(other, others)}.
%  @not The {Source:words} has no fault whose reach could be counted.
%  @not No fault threatens exactly {Count:plural(other thing, other things)}.
%  @not There is no fault whose reach could be counted.
faulty(Source), aggregate_all(count, at_risk(_Thing, Source), Count) ==> impact(Source, Count).

%! at_risk(?Thing, ?Source)
%  The {Thing:words} is at risk from the {Source:words}. In a circle, Source is not counted.
%  @working
at_risk(Thing, Source) :- threatens(Source, Thing), Thing \== Source.


% Where to look. Of two faults in one circle either may be the cause, so neither explains the other.

%! explains(?Source, ?Thing)
%  The {Source:words} is behind the fault in the {Thing:words}.
%  @not The {Source:words} is not behind a fault in the {Thing:words}.
%  @not The {Source:words} is behind no other fault.
%  @not No fault further up is behind one in the {Thing:words}.
%  @not No fault is behind another.
faulty(Thing), threatens(Source, Thing), \+ threatens(Thing, Source) ==> explains(Source, Thing).

%! alarm(?Thing)
%  There is an alarm for the {Thing:words}.
%  @not There is no alarm for the {Thing:words}.
%  @not There is no alarm.
faulty(Thing), \+ explains(_, Thing), \+ in_maintenance(Thing) ==> alarm(Thing).

% An action runs once for each alarm, when all the conclusions are up to date. The impact is looked
% up inside it: as a condition, each new count would be a new firing, and call someone out again.

alarm(Thing) ==> { call_out(Thing) }.

%! call_out(+Thing)
%  Someone is sent to the {Thing:words}.
call_out(Thing) :-
    impact(Thing, Count),
    format("Alarm: check ~w. Others at risk: ~d.~n", [Thing, Count]).
