% The zebra puzzle, searched to the end: unification of structures and backtracking.

rounds(150).

work(Solutions) :-
    findall(Owner-Drinker, puzzle(Owner, Drinker), Solutions).

% A house is house(Colour, Nation, Pet, Drink, Smoke).
puzzle(Owner, Drinker) :-
    Street = [_, _, _, _, _],
    in(house(red, english, _, _, _), Street),
    in(house(_, spanish, dog, _, _), Street),
    in(house(green, _, _, coffee, _), Street),
    in(house(_, ukrainian, _, tea, _), Street),
    left_of(house(ivory, _, _, _, _), house(green, _, _, _, _), Street),
    in(house(_, _, snails, _, old_gold), Street),
    in(house(yellow, _, _, _, kools), Street),
    Street = [_, _, house(_, _, _, milk, _), _, _],
    Street = [house(_, norwegian, _, _, _)|_],
    beside(house(_, _, _, _, chesterfield), house(_, _, fox, _, _), Street),
    beside(house(_, _, _, _, kools), house(_, _, horse, _, _), Street),
    in(house(_, _, _, orange_juice, lucky_strike), Street),
    in(house(_, japanese, _, _, parliament), Street),
    beside(house(_, norwegian, _, _, _), house(blue, _, _, _, _), Street),
    in(house(_, Owner, zebra, _, _), Street),
    in(house(_, Drinker, _, water, _), Street).

in(House, [House|_]).
in(House, [_|Houses]) :-
    in(House, Houses).

left_of(Left, Right, [Left, Right|_]).
left_of(Left, Right, [_|Houses]) :-
    left_of(Left, Right, Houses).

beside(One, Other, Street) :-
    left_of(One, Other, Street).
beside(One, Other, Street) :-
    left_of(Other, One, Street).
