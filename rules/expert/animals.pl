% Which animal is it? An adviser that identifies, as a field guide's key does.
% Try it with: hornbook interview animals
%
% The key has three levels. Questions are what anyone can see. Groups, such as the birds, follow
% from a few of those. An animal is a member of a group with the marks that tell it from the rest.
%
% Nothing here says when to ask. An interview tries the rules in order, and asks when a condition
% needs it. So each rule names its group first: one answer then rules out a whole group, and
% nobody is asked about the antlers of a bird.

:- goal(animal(_)).

% What can be seen. ~w stands for the argument, so one line declares many questions.

%! has(?Feature)
%  It has Feature.
%  @not Nothing says what it has.
:- askable(has(_), "Does it have ~w?").

%! can(?Act)
%  It can Act.
%  @not Nothing says what it can do.
:- askable(can(_), "Can it ~w?").

%! suckles
%  It feeds its young on milk.
:- askable(suckles, "Does it feed its young on milk?").

% A menu is asked once, however many rules look at its answer.

%! colour(?Colour)
%  It is mostly Colour.
%  @not Its colour is not known.
:- askable(colour(_), "What colour is it, mostly?", one_of([black, white, brown, grey, orange])).

%! eats(?Food)
%  It eats Food.
%  @not Nothing says what it eats.
:- askable(eats(_), "What does it eat?", one_of([meat, fish, insects, plants])).

%! weight(?Kilograms)
%  It weighs Kilograms kg.
%  @not Its weight is not known.
:- askable(weight(_), "About how many kilograms does it weigh?", number(0, 10000)).

% The groups. A second rule gives a second way, for someone who cannot answer the first.

%! mammal
%  It is a mammal.
mammal :- has(hair).
mammal :- suckles.

%! bird
%  It is a bird.
bird :- has(feathers).

%! fish
%  It is a fish.
fish :- has(scales), has(gills).

%! reptile
%  It is a reptile.
reptile :- has(scales), \+ has(gills).

%! hunter
%  It is a mammal that hunts.
hunter :- mammal, ( eats(meat) ; eats(fish) ).

%! grazer
%  It is a grazer with hooves.
grazer :- mammal, eats(plants), has(hooves).

% A judgement that several rules share has a name, so that its figure stands in one place.

%! large
%  It is large.
%  @not It does not count as large.
large :- weight(Kilograms), Kilograms >= 50.

% The animals. To add one, give it a rule that no animal of its group fits, and a test.

%! animal(?Animal)
%  It is the Animal.
%  @not What is known does not fit the Animal.
%  @not What is known fits none of these animals.
animal(tiger)     :- hunter, large, colour(orange).
animal(panther)   :- hunter, large, colour(black).
animal(bear)      :- hunter, large, colour(brown).
animal(seal)      :- hunter, large, colour(grey), has(flippers).
animal(fox)       :- hunter, \+ large, colour(orange).
animal(otter)     :- hunter, \+ large, colour(brown), eats(fish).

animal(zebra)     :- grazer, has(stripes).
animal(deer)      :- grazer, \+ has(stripes), has(antlers).
animal(rabbit)    :- mammal, eats(plants), \+ has(hooves), \+ large.

animal(bat)       :- mammal, eats(insects), can(fly).
animal(hedgehog)  :- mammal, eats(insects), \+ can(fly), has(spines).

animal(crow)      :- bird, can(fly), colour(black).
animal(swan)      :- bird, can(fly), colour(white), can(swim).
animal(owl)       :- bird, can(fly), colour(brown), eats(meat).
animal(penguin)   :- bird, \+ can(fly), can(swim).
animal(ostrich)   :- bird, \+ can(fly), \+ can(swim), large.

animal(tuna)      :- fish, large, colour(grey).
animal(goldfish)  :- fish, \+ large, colour(orange).

animal(snake)     :- reptile, \+ has(legs).
animal(tortoise)  :- reptile, has(legs), eats(plants).
animal(crocodile) :- reptile, has(legs), eats(meat), large.
