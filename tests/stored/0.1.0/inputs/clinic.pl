:- goal(seen(_, _, _, _, _)).
:- askable(name(_), "Name?", text).
:- askable(age(_), "Age?", number(0, 130)).
:- askable(temperature(_), "Temperature?", number).
:- askable(pain(_), "Where is the pain?", one_of([head, 'lower back', none])).
:- askable(has(_), "Is there ~w?").
:- askable(weight(_), "Weight?", number).

seen(Name, Age, Temperature, Pain, cough) :-
    name(Name), age(Age), temperature(Temperature), pain(Pain),
    has(fever), \+ has(rash), has(cough).
seen(_, _, _, _, heavy) :-
    weight(Weight), Weight > 100.
