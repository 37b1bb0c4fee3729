% Hornbook answers, format 1
yes(name('Zoë O\'Neil')).
yes(age(41)).
yes(temperature(38.6)).
yes(pain('lower back')).
yes(has(fever)).
no(has(rash)).
yes(has(cough), 0.6).
unknown(weight(_)).
