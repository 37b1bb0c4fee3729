% Six men in three generations: a small family on which to try the rules of `family`.

%! father(?Father, ?Child)
%  Father is the father of Child.
father(leo, andrey).
father(leo, peter).
father(andrey, alexey).
father(peter, michael).
father(peter, dmitry).

%! male(?Person)
%  Person is male.
male(leo).
male(andrey).
male(peter).
male(alexey).
male(michael).
male(dmitry).
