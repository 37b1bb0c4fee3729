% Why a petrol car will not start, or runs badly. Try `hornbook interview car`.
%
% No one sign settles a fault, so each rule says how far its conditions speak for one (up to 1) or
% against it (down to -1). The evidence for each fault is combined, and those that end above 0.2 are
% ranked. The factors were set by judgement, to show the method, and are not measured. This is no
% substitute for a mechanic.
%
% There are three layers: what the driver can tell, what that says of the car's systems, and the
% faults. To make an adviser of your own, keep the layers and change the words.

:- use_module(library(certainty)).

:- goal(fault(_)).

% What the driver can tell. A question is put only when a rule needs it.

%! starts
%  The engine starts.
:- askable(starts, "Does the engine start?").

%! cranking(?How)
%  The engine {How:words(cranking_words)}.
%  @not Nothing says how the engine turns over.
:- askable(cranking(_), "How does the engine turn over when you try to start it?",
           one_of([briskly, slowly, clicks, silent])).

%! headlights(?State)
%  The headlights are State.
%  @not Nothing says how the headlights are.
:- askable(headlights(_), "How are the headlights, with the engine off?",
           one_of([bright, dim, dead])).

%! volts(?Volts)
%  The battery shows Volts volts.
%  @not The battery's voltage is not known.
:- askable(volts(_), "How many volts does the battery show, with the engine off?", number(0, 16)).

%! battery_age(?Years)
%  The battery is {Years:plural(year, years)} old.
%  @not The battery's age is not known.
:- askable(battery_age(_), "How many years old is the battery?", number(0, 20)).

%! corroded_terminals
%  The battery's terminals are loose or crusted.
:- askable(corroded_terminals, "Are the battery's terminals loose or crusted?").

%! gauge(?Level)
%  The fuel gauge shows Level.
%  @not Nothing says what the fuel gauge shows.
:- askable(gauge(_), "What does the fuel gauge show?", one_of([empty, low, plenty])).

%! pump_hums
%  The fuel pump hums.
:- askable(pump_hums, "Does the fuel pump hum when you switch the ignition on?").

%! smells_of(?Substance)
%  There is a smell of Substance.
:- askable(smells_of(_), "Is there a smell of ~w?").

%! warning_light(?Light)
%  The Light warning light stays on.
%  @not No warning light is known to stay on.
:- askable(warning_light(_), "Does the ~w warning light stay on while you drive?").

%! squeals
%  There is a squeal from under the bonnet.
:- askable(squeals, "Is there a squeal from under the bonnet?").

%! misfires
%  The engine stumbles or shakes.
:- askable(misfires, "Does the engine stumble or shake?").

%! plug_miles(?Miles)
%  The spark plugs were changed {Miles:plural(mile, miles)} ago.
%  @not It is not known when the spark plugs were changed.
:- askable(plug_miles(_), "How many miles ago were the spark plugs changed?", number(0, 300000)).

%! runs_hot
%  The temperature gauge climbs into the red.
:- askable(runs_hot, "Does the temperature gauge climb into the red?").

%! puddle
%  There is a coloured puddle under the car.
:- askable(puddle, "Is there a coloured puddle under the car?").

%! cranking_words(?How, ?Words)
%  An engine that is answered as How is said to do this: Words.
cranking_words(briskly, 'turns over briskly').
cranking_words(slowly, 'turns over slowly').
cranking_words(clicks, 'only clicks').
cranking_words(silent, 'is silent').

% What that says of the car. A rule that is certain needs no factor.

%! barely_turns
%  The starter can barely turn the engine.
barely_turns :- \+ starts, cranking(How), struggling(How).

%! struggling(+How)
%  The starter is struggling.
%  @not The starter is not struggling, since the engine {How:words(cranking_words)}.
%  @hidden
struggling(How) :- memberchk(How, [slowly, clicks, silent]).

%! turns_without_firing
%  The engine turns over well but does not fire.
turns_without_firing :- \+ starts, cranking(briskly).

%! weak_supply
%  The electrical supply is weak.

% @reason Dim lights are short of power.
weak_supply cf 0.7 :- headlights(dim).
% @reason Dead lights have no power at all.
weak_supply cf 0.9 :- headlights(dead).
% @reason A battery that shows Volts volts, less than 12.2, is run down.
weak_supply cf 0.8 :- \+ headlights(bright), volts(Volts), Volts < 12.2.

%! fuel_arrives
%  The engine is getting fuel.

% @reason There is fuel, and the pump runs.
fuel_arrives cf 0.6 :- \+ gauge(empty), pump_hums.
% @reason There is fuel, and it can be smelt.
fuel_arrives cf 0.8 :- \+ gauge(empty), smells_of(petrol).

%! spark_in_doubt
%  The spark may be weak or missing.
spark_in_doubt :- turns_without_firing, fuel_arrives.
spark_in_doubt :- starts, misfires.

%! old_plugs
%  The spark plugs are due for a change.

% @reason The spark plugs are due for a change, after more than 40,000 miles.
% @not The spark plugs have done {Miles:plural(mile)}, and are good for 40,000.
old_plugs :- plug_miles(Miles), Miles > 40000.

%! fault_name(?Fault, ?Name)
%  A driver would speak of Name.
fault_name(flat_battery, 'a flat battery').
fault_name(bad_terminals, 'bad battery terminals').
fault_name(starter_motor, 'the starter motor').
fault_name(no_fuel, 'an empty tank').
fault_name(fuel_pump, 'the fuel pump').
fault_name(ignition, 'the ignition').
fault_name(alternator, 'the alternator').
fault_name(loose_belt, 'a loose belt').
fault_name(coolant_leak, 'a coolant leak').

%! fault(?Fault)
%  The fault may be {Fault:words(fault_name)}.
%  @not Too little points to {Fault:words(fault_name)}.
%  @not Too little points to any fault.

% The engine will hardly turn. Either little power is there, or it does not get to the starter.

% @reason A weak supply and a struggling starter point to the battery.
fault(flat_battery) cf 0.9 :- barely_turns, weak_supply.
% @reason A battery of Years years holds less charge.
fault(flat_battery) cf 0.3 :- barely_turns, weak_supply, battery_age(Years), Years >= 5.
% @reason A battery that shows Volts volts is charged.
fault(flat_battery) cf -0.8 :- volts(Volts), Volts >= 12.5.

% @reason Poor contact starves the starter.
fault(bad_terminals) cf 0.7 :- barely_turns, corroded_terminals.
% @reason The battery is charged, yet its power does not arrive.
fault(bad_terminals) cf 0.6 :- barely_turns, weak_supply, volts(Volts), Volts >= 12.5.

% @reason There is power, and the starter does not use it.
fault(starter_motor) cf 0.7 :- barely_turns, \+ weak_supply.
% @reason A click with good lights is a starter that engages but does not spin.
fault(starter_motor) cf 0.5 :- barely_turns, cranking(clicks), \+ weak_supply.
% @reason Poor contact would explain it too.
fault(starter_motor) cf -0.4 :- corroded_terminals.

% The engine turns but will not fire. It lacks either fuel or a spark.

% @reason The gauge shows an empty tank.
fault(no_fuel) cf 0.95 :- turns_without_firing, gauge(empty).
% @reason A gauge is least exact near empty.
fault(no_fuel) cf 0.4 :- turns_without_firing, gauge(low).
% @reason Fuel that can be smelt has not run out.
fault(no_fuel) cf -0.7 :- \+ gauge(empty), smells_of(petrol).

% @reason There is fuel, and the pump is silent.
fault(fuel_pump) cf 0.8 :- turns_without_firing, \+ gauge(empty), \+ pump_hums.
% @reason Something is still delivering fuel.
fault(fuel_pump) cf -0.6 :- smells_of(petrol).

% @reason An engine that gets fuel and does not fire has no spark.
fault(ignition) cf 0.7 :- turns_without_firing, fuel_arrives.
% @reason A stumble is often a spark that misses.
fault(ignition) cf 0.5 :- starts, misfires.
% @reason Worn plugs spark poorly.
fault(ignition) cf 0.4 :- spark_in_doubt, old_plugs.

% The engine runs, but something is wrong.

% @reason The battery is not being charged.
fault(alternator) cf 0.7 :- starts, warning_light(battery).
% @reason A slipping belt would explain it too.
fault(alternator) cf -0.4 :- squeals.

% @reason A belt squeals when it slips.
fault(loose_belt) cf 0.6 :- starts, squeals.
% @reason The belt drives the alternator.
fault(loose_belt) cf 0.5 :- starts, squeals, warning_light(battery).

% @reason An engine overheats when it loses coolant.
fault(coolant_leak) cf 0.4 :- starts, runs_hot.
% @reason Coolant is dyed, so a coloured puddle gives it away.
fault(coolant_leak) cf 0.8 :- starts, runs_hot, puddle.
