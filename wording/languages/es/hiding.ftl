reason-at-health-spot = Parecía que estabas en un hospital o una consulta de tu mapa.
clause-lifts-zones = , también cerca de lugares ocultos
exposed-health-spots = Los hospitales y las consultas de tus mapas dejarían de estar ocultos para { $who }.
exposed-health-spot = En tu mapa figura allí { $name }. Una parada allí dejaría de estar oculta para { $who }.
exposed-unnamed-health-spot = En tu mapa figura allí un hospital o una consulta. Una parada allí dejaría de estar oculta para { $who }.
exposed-zones = Tu camino sería visible para { $who } hasta la puerta de un lugar oculto.

hide-here = Ocultar este lugar
hide-title = ¿Ocultar { $name }?
hide-default-name = Lugar oculto
hide-seen-by = Según tus reglas, allí eres visible para { $names }.
hide-seen-by-nobody = Ahora nadie puede verte allí. Si lo ocultas, seguirá así aunque añadas otras reglas.
hide-zone = El círculo discontinuo es su entorno protegido. Mientras lo cruzas, quien no puede ver este lugar no recibe tu ubicación exacta, y así no puede seguirte hasta la puerta.
hide-places-in-zone = También en su entorno protegido: { $places }. Allí tus reglas valen como siempre, pero de camino no se envía tu ubicación exacta.
hide-confirm = Ocultarlo a todos
hide-not-now = Ahora no
hide-done = { $name } queda oculto para todos.
hide-no-location = El dispositivo aún no sabe dónde estás. Inténtalo de nuevo en un momento.

today-at-health-spot = Oculto: parece que estás en { $name }
today-at-unnamed-health-spot = Oculto: parece que estás en un hospital o una consulta
today-at-health-spot-detail = Si dices que es otra cosa, desde ahora aquí serás visible para { $names }.
today-something-else = Es otra cosa
today-something-else-name = Junto a { $name }
today-something-else-unnamed = Junto a una consulta
today-something-else-done = Guardado como lugar: { $name }.
today-in-zone = En espera: estás cerca de un lugar oculto
today-in-zone-detail = No se envía tu ubicación exacta a { $names } hasta que te alejes o te quedes en otro sitio.

trip-held-back-title = Aquí tu trayecto no es visible para { $names }
trip-held-back = Estás en un lugar oculto o cerca de él. El trayecto continúa cuando te alejes.
trip-in-zone-title = Parte de este trayecto no se vería
trip-in-zone = Empieza o termina cerca de { $places }. De camino, cerca de un lugar oculto, no se envía nada.
trip-lift-zones = Enviar también cerca de lugares ocultos
trip-lift-zones-detail = Solo en este trayecto. Podrían seguirte hasta la puerta.
show-health-places = También en lugares de salud
show-health-places-for-now = Solo esta vez, para quienes normalmente no te ven allí.
show-health-places-for-good = Para tu pareja, tu madre o tu padre. Si no, se excluyen los hospitales y las consultas que hayas marcado o cuyas calles tengas.

health-offer = ¿Excluir los lugares de salud?
health-offer-detail = Algunas de tus reglas muestran una visita al médico.
health-offer-intro = Estas reglas te muestran también en un hospital o una consulta. Elige las que deben excluir esos lugares.
health-offer-accept = Excluirlos
health-offer-decline = Dejar mis reglas como están

streets-protect = Sin calles, un hospital o una consulta solo se oculta cuando ya lo has marcado.
today-needs-streets = Obtén las calles para ocultar una primera visita al médico
maps-spots-only = Las calles no están en este dispositivo. Sus hospitales y consultas siguen siendo conocidos.
exposed-door = Serías visible con exactitud para { $who } en este círculo, cerca de { $place }, que está oculto.
