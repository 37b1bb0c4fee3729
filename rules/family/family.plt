% Tests of the kinship rules. Run with: hornbook test family
%
% Two brothers, Carl and Dan, marry two sisters, Fay and Gail. Their half-brother Ivo is Abe's son
% by Una, who is now married to Rex. Nobody has said whether Sam is a man or a woman, who the father
% of Lea and Sam is, or whether Hal's wife Pia is the mother of Max.

:- begin_tests(family, [setup(forall(known(Fact), assertz(user:Fact))),
                        cleanup(forall(known(Fact), retract(user:Fact)))]).

known(father(Father, Child)) :-
    member(Father-Children, [abe-[carl, dan, eve, ivo], otto-[fay, gail], carl-[hal, ida],
                             dan-[jo], rex-[tia]]),
    member(Child, Children).
known(mother(Mother, Child)) :-
    member(Mother-Children, [bea-[carl, dan, eve], una-[ivo], fay-[hal, ida], gail-[jo],
                             sue-[tia]]),
    member(Child, Children).
known(Fact) :-
    member(Fact, [parent(hal, max), parent(ida, zoe), parent(eve, lea), parent(eve, sam),
                  married(abe, bea), married(una, abe), divorced(abe, una), married(rex, una),
                  married(carl, fay), married(gail, dan), married(hal, pia),
                  adoptive_parent(jo, kit), foster_parent(ida, ned)]).
known(male(Man)) :- member(Man, [hal, ivo, max]).
known(female(Woman)) :- member(Woman, [eve, ida, jo, lea, pia, tia, zoe]).

% Goal holds while Facts are known too. Hornbook drops stale tables itself; other Prologs do not.
supposing(Facts, Goal) :-
    setup_call_cleanup(forall(member(Fact, Facts), assertz(user:Fact)),
                       ( abolish_all_tables, once(Goal) ),
                       ( forall(member(Fact, Facts), retract(user:Fact)), abolish_all_tables )).

% A line of Count generations: Name(1) is a child of Top, Name(2) a grandchild, and so on.
line(Top, Name, Count, [parent(Top, First)|Facts]) :-
    First =.. [Name, 1],
    findall(parent(Parent, Child),
            (   between(2, Count, Number),
                Before is Number - 1,
                Parent =.. [Name, Before],
                Child =.. [Name, Number]
            ),
            Facts).


% Parents and children.

test(parent_of_hal, set(Who == [carl, fay])) :- parent(Who, hal).
test(father_of_hal, set(Who == [carl])) :- father(Who, hal).
test(mother_of_hal, set(Who == [fay])) :- mother(Who, hal).
test(father_of_max, set(Who == [hal])) :- father(Who, max).
test(mother_of_lea, set(Who == [eve])) :- mother(Who, lea).
test(child_of_eve, set(Who == [lea, sam])) :- child(Who, eve).
test(son_of_abe, set(Who == [carl, dan, ivo])) :- son(Who, abe).
test(daughter_of_eve, set(Who == [lea])) :- daughter(Who, eve).


% Siblings.

test(sibling_of_carl, set(Who == [dan, eve, ivo])) :- sibling(Who, carl).
test(brother_of_carl, set(Who == [dan, ivo])) :- brother(Who, carl).
test(sister_of_carl, set(Who == [eve])) :- sister(Who, carl).
test(full_sibling_of_carl, set(Who == [dan, eve])) :- full_sibling(Who, carl).
test(half_sibling_of_carl, set(Who == [ivo])) :- half_sibling(Who, carl).
test(half_brother_of_eve, set(Who == [ivo])) :- half_brother(Who, eve).
test(half_sister_of_ivo, set(Who == [eve])) :- half_sister(Who, ivo).
test(half_sibling_of_lea, set(Who == [])) :- half_sibling(Who, lea).


% Further apart.

test(grandparent_of_max, set(Who == [carl, fay])) :- grandparent(Who, max).
test(grandfather_of_hal, set(Who == [abe, otto])) :- grandfather(Who, hal).
test(grandmother_of_hal, set(Who == [bea])) :- grandmother(Who, hal).
test(grandchild_of_otto, set(Who == [hal, ida, jo])) :- grandchild(Who, otto).
test(grandson_of_otto, set(Who == [hal])) :- grandson(Who, otto).
test(granddaughter_of_otto, set(Who == [ida, jo])) :- granddaughter(Who, otto).
test(uncle_of_hal, set(Who == [dan, ivo])) :- uncle(Who, hal).
test(aunt_of_hal, set(Who == [eve, gail])) :- aunt(Who, hal).
test(nephew_of_eve, set(Who == [hal])) :- nephew(Who, eve).
test(niece_of_eve, set(Who == [ida, jo])) :- niece(Who, eve).
test(cousin_of_hal, set(Who == [jo, lea, sam])) :- cousin(Who, hal).
test(ancestor_of_max, set(Who == [abe, bea, carl, fay, hal, otto])) :- ancestor(Who, max).
test(descendant_of_carl, set(Who == [hal, ida, max, zoe])) :- descendant(Who, carl).
test(great_grandparent_of_max, set(Who == [abe, bea, otto])) :- great_grandparent(Who, max).
test(great_grandfather_of_max, set(Who == [abe, otto])) :- great_grandfather(Who, max).
test(great_grandmother_of_max, set(Who == [bea])) :- great_grandmother(Who, max).
test(great_grandchild_of_otto, set(Who == [max, zoe])) :- great_grandchild(Who, otto).
test(great_grandson_of_otto, set(Who == [max])) :- great_grandson(Who, otto).
test(great_granddaughter_of_otto, set(Who == [zoe])) :- great_granddaughter(Who, otto).
test(great_uncle_of_max, set(Who == [dan, ivo])) :- great_uncle(Who, max).
test(great_aunt_of_max, set(Who == [eve, gail])) :- great_aunt(Who, max).
test(great_nephew_of_dan, set(Who == [max])) :- great_nephew(Who, dan).
test(great_niece_of_dan, set(Who == [zoe])) :- great_niece(Who, dan).


% Marriage.

test(married_of_abe, set(Who == [bea, una])) :- married(Who, abe).
test(divorced_of_una, set(Who == [abe])) :- divorced(Who, una).
test(spouse_of_abe, set(Who == [bea])) :- spouse(Who, abe).
test(husband_of_fay, set(Who == [carl])) :- husband(Who, fay).
test(wife_of_carl, set(Who == [fay])) :- wife(Who, carl).
test(parent_in_law_of_fay, set(Who == [abe, bea])) :- parent_in_law(Who, fay).
test(father_in_law_of_carl, set(Who == [otto])) :- father_in_law(Who, carl).
test(mother_in_law_of_fay, set(Who == [bea])) :- mother_in_law(Who, fay).
test(child_in_law_of_otto, set(Who == [carl, dan])) :- child_in_law(Who, otto).
test(son_in_law_of_otto, set(Who == [carl, dan])) :- son_in_law(Who, otto).
test(daughter_in_law_of_abe, set(Who == [fay, gail])) :- daughter_in_law(Who, abe).
test(sibling_in_law_of_fay, set(Who == [dan, eve, ivo])) :- sibling_in_law(Who, fay).
test(brother_in_law_of_gail, set(Who == [carl, ivo])) :- brother_in_law(Who, gail).
test(sister_in_law_of_eve, set(Who == [fay, gail])) :- sister_in_law(Who, eve).
test(step_parent_of_ivo, set(Who == [bea, rex])) :- step_parent(Who, ivo).
test(stepparent_of_ivo, set(Who == [bea, rex])) :- stepparent(Who, ivo).
test(stepfather_of_ivo, set(Who == [rex])) :- stepfather(Who, ivo).
test(stepmother_of_ivo, set(Who == [bea])) :- stepmother(Who, ivo).
test(step_child_of_una, set(Who == [tia])) :- step_child(Who, una).
test(stepchild_of_una, set(Who == [tia])) :- stepchild(Who, una).
test(stepson_of_bea, set(Who == [ivo])) :- stepson(Who, bea).
test(stepdaughter_of_una, set(Who == [tia])) :- stepdaughter(Who, una).
test(step_sibling_of_ivo, set(Who == [tia])) :- step_sibling(Who, ivo).
test(stepsibling_of_ivo, set(Who == [tia])) :- stepsibling(Who, ivo).
test(stepbrother_of_tia, set(Who == [ivo])) :- stepbrother(Who, tia).
test(stepsister_of_ivo, set(Who == [tia])) :- stepsister(Who, ivo).
test(stepmother_of_max, set(Who == [])) :- stepmother(Who, max).

test(a_wife_who_died_before_the_birth_is_no_stepmother, fail) :-
    supposing([death_year(bea, 1930), birth_year(ivo, 1940)], stepmother(bea, ivo)).

test(nor_are_her_children_step_siblings, fail) :-
    supposing([death_year(una, 1945), birth_year(tia, 1950)], step_sibling(tia, ivo)).


% Names.

test(closest_tie, [forall(member(Relative-Person-Expected, [
        carl-hal-father, sam-eve-child, dan-carl-brother, ivo-eve-'half-brother', sam-lea-sibling,
        bea-max-'great-grandmother', zoe-fay-granddaughter, eve-hal-aunt,
        sam-carl-'niece or nephew', max-dan-'great-nephew', max-zoe-'first cousin',
        jo-max-'first cousin once removed', fay-carl-wife, una-abe-'ex-wife',
        bea-fay-'mother-in-law', carl-otto-'son-in-law', eve-fay-'sister-in-law',
        rex-ivo-stepfather, ivo-bea-stepson, tia-ivo-stepsister, jo-kit-'adoptive mother',
        kit-jo-'adopted child', ida-ned-'foster mother',
        ned-ida-'foster child'])), true(Names == [Expected])]) :-
    findall(Name, relationship(Relative, Person, Name), Names).

test(cousins_of_one_kind, set(Cousin == [zoe])) :- cousin(Cousin, max, 1, 0).

test(strangers_have_no_relationship, fail) :- relationship(otto, rex, _Name).

test(everyone_related_to_one_person, set(Who-Name == [ivo-stepbrother, rex-father, sue-mother,
                                                      una-stepmother])) :-
    relationship(Who, tia, Name).

test(everyone_to_whom_one_person_is_related, set(Whom == [tia])) :- relationship(sue, Whom, mother).

test(double_cousins_have_a_tie_through_each_grandparent, all(Ancestor == [abe, bea, otto])) :-
    blood_relationship(hal, jo, 'first cousin', Ancestor).

test(cousins_by_degree_and_remove,
     set(Who-Degree-Removed == [jo-1-1, lea-1-1, sam-1-1, zoe-1-0])) :-
    cousin(Who, max, Degree, Removed).

test(distant_ties, [forall(member(Up-Down-Expected, [
        1-4-'great-great-aunt or great-great-uncle',
        5-1-'great-great-great-niece or great-great-great-nephew',
        1-6-'fourth great-aunt or fourth great-uncle', 3-5-'second cousin twice removed',
        14-14-'13th cousin', 22-35-'21st cousin 13 times removed'])), true(Name == Expected)]) :-
    line(top, left, Up, Left),
    line(top, right, Down, Right),
    append(Left, Right, Facts),
    supposing(Facts, relationship(left(Up), right(Down), Name)).


% Impossible data.

test(this_family_is_possible, fail) :- inconsistent(_Problem).

test(mistakes, forall(member(Fact-Problem, [
        parent(max, carl)-own_ancestor(hal),
        father(rex, max)-two_fathers(max, hal, rex),
        mother(sue, lea)-two_mothers(lea, eve, sue),
        parent(sam, jo)-too_many_parents(jo, [dan, gail, sam]),
        female(abe)-both_sexes(abe),
        married(sam, sam)-own_spouse(sam)]))) :-
    supposing([Fact], inconsistent(Problem)).

:- end_tests(family).
