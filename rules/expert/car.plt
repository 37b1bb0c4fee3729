% Each test is a driver's answers, and what the adviser should make of them.

:- begin_tests(car).

ranked(Answers, Ranked) :-
    findall(Fault-Certainty, interview(fault(Fault), Answers, Certainty), Ranked).

test(a_sound_car_has_no_fault, fail) :-
    interview(fault(_), [yes(starts), otherwise(no)]).

% The supply is 0.7 + 0.8 * 0.3 = 0.94 weak. The two rules give 0.846 and 0.282.
test(signs_of_a_flat_battery_add_up, Ranked == [flat_battery-0.889428]) :-
    ranked([no(starts), yes(cranking(slowly)), yes(headlights(dim)), yes(volts(11.8)),
            yes(battery_age(6)), no(corroded_terminals)], Ranked).

test(a_charged_battery_shifts_the_blame, all(Fault == [bad_terminals, flat_battery])) :-
    interview(fault(Fault), [no(starts), yes(cranking(silent)), yes(headlights(dead)),
                             yes(volts(12.7)), yes(battery_age(6)), yes(corroded_terminals)]).

test(a_click_with_good_lights_is_the_starter, Ranked == [starter_motor-0.85]) :-
    ranked([no(starts), yes(cranking(clicks)), yes(headlights(bright)), otherwise(no)], Ranked).

test(crusted_terminals_speak_against_the_starter,
     Ranked == [bad_terminals-0.7, starter_motor-0.5]) :-
    ranked([no(starts), yes(cranking(silent)), yes(headlights(bright)), yes(corroded_terminals)],
           Ranked).

test(an_empty_tank_takes_three_answers, Ranked == [no_fuel-0.95]) :-
    ranked([no(starts), yes(cranking(briskly)), yes(gauge(empty))], Ranked).

test(a_silent_pump_outranks_a_low_gauge, Ranked == [fuel_pump-0.8, no_fuel-0.4]) :-
    ranked([no(starts), yes(cranking(briskly)), yes(gauge(low)), otherwise(no)], Ranked).

test(a_smell_of_petrol_points_to_the_spark, all(Fault == [ignition, fuel_pump])) :-
    interview(fault(Fault), [no(starts), yes(cranking(briskly)), yes(gauge(low)), no(pump_hums),
                             yes(smells_of(petrol)), yes(plug_miles(60000))]).

test(a_pump_that_nobody_listened_to_is_not_blamed, fail) :-
    interview(fault(fuel_pump), [no(starts), yes(cranking(briskly)), yes(gauge(plenty)),
                                 unknown(pump_hums), otherwise(no)]).

test(fuel_without_firing_is_the_ignition, Ranked == [ignition-0.42]) :-
    ranked([no(starts), yes(cranking(briskly)), yes(gauge(plenty)), yes(pump_hums),
            yes(plug_miles(5000)), otherwise(no)], Ranked).

test(an_unsure_answer_weighs_less, Ranked == [ignition-0.3]) :-
    ranked([yes(starts), yes(misfires, 0.6), yes(plug_miles(5000)), otherwise(no)], Ranked).

test(a_squeal_moves_suspicion_to_the_belt, Ranked == [loose_belt-0.8, alternator-0.5]) :-
    ranked([yes(starts), yes(warning_light(battery)), yes(squeals), otherwise(no)], Ranked).

test(heat_and_a_puddle_are_a_leak, Ranked == [coolant_leak-0.88]) :-
    ranked([yes(starts), yes(runs_hot), yes(puddle), otherwise(no)], Ranked).

:- end_tests(car).
