% Tests of the animal key. Run with: hornbook test animals
%
% interview(Goal, Answers) holds an interview with nobody there. With otherwise(no), whatever the
% list leaves out is denied, so a case names only what was seen.

:- begin_tests(animals).

seen(tiger,      [has(hair), eats(meat), weight(200), colour(orange), has(stripes)]).
seen(panther,    [has(hair), eats(meat), weight(60), colour(black)]).
seen(bear,       [has(hair), eats(fish), weight(300), colour(brown), can(swim)]).
seen(seal,       [suckles, eats(fish), weight(150), colour(grey), has(flippers), can(swim)]).
seen(fox,        [has(hair), eats(meat), weight(6), colour(orange)]).
seen(otter,      [has(hair), eats(fish), weight(9), colour(brown), can(swim)]).
seen(zebra,      [has(hair), eats(plants), has(hooves), has(stripes)]).
seen(deer,       [has(hair), eats(plants), has(hooves), has(antlers)]).
seen(rabbit,     [has(hair), eats(plants), weight(2)]).
seen(bat,        [has(hair), eats(insects), can(fly)]).
seen(hedgehog,   [has(hair), eats(insects), has(spines)]).
seen(crow,       [has(feathers), can(fly), colour(black)]).
seen(swan,       [has(feathers), can(fly), can(swim), colour(white)]).
seen(owl,        [has(feathers), can(fly), colour(brown), eats(meat)]).
seen(penguin,    [has(feathers), can(swim)]).
seen(ostrich,    [has(feathers), weight(110)]).
seen(tuna,       [has(scales), has(gills), weight(250), colour(grey)]).
seen(goldfish,   [has(scales), has(gills), weight(0.1), colour(orange)]).
seen(snake,      [has(scales)]).
seen(tortoise,   [has(scales), has(legs), eats(plants)]).
seen(crocodile,  [has(scales), has(legs), eats(meat), weight(400)]).

identified(Facts, Animals) :-
    findall(yes(Fact), member(Fact, Facts), Answers),
    findall(Animal, interview(animal(Animal), [otherwise(no)|Answers]), Animals).

test(each_animal_is_told_from_all_others, [forall(seen(Animal, Facts)), Found == [Animal]]) :-
    identified(Facts, Found).

test(every_animal_has_a_case, all(Animal == [])) :-
    clause(user:animal(Animal), _),
    \+ seen(Animal, _).

test(large_starts_at_fifty, Found == [tiger]) :-
    identified([has(hair), eats(meat), weight(50), colour(orange)], Found).

test(a_stranger_is_not_forced_into_the_key, Found == []) :-
    identified([has(feathers), can(fly), colour(orange)], Found).

% Without otherwise(...), a question that the list leaves out is an error.
test(a_bird_is_asked_only_about_birds, set(Animal == [penguin])) :-
    interview(animal(Animal), [no(has(hair)), no(suckles), yes(has(feathers)), no(can(fly)),
                               yes(can(swim)), no(has(scales))]).

test(unknown_is_not_no, fail) :-
    interview(animal(snake), [yes(has(scales)), unknown(has(legs)), otherwise(no)]).

:- end_tests(animals).
