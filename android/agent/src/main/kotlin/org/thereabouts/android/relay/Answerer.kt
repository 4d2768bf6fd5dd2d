package org.thereabouts.android.relay

import kotlin.time.Duration.Companion.seconds
import kotlinx.coroutines.flow.merge
import org.thereabouts.android.Thereabouts
import org.thereabouts.android.awake
import org.thereabouts.android.mail
import org.thereabouts.android.sensors.takeFreshFix
import org.thereabouts.core.Event

private val PATIENCE = 20.seconds

/** Has the core decide the requests that wait, after a fresh fix where it asks for one. */
internal class Answerer(private val thereabouts: Thereabouts) {
    suspend fun run() = merge(thereabouts.changes(Event.REQUEST_WAITING), thereabouts.logging.heartbeat.beats).collect {
        thereabouts.context.awake {
            if (wantsFix()) thereabouts.takeFreshFix(PATIENCE) { !wantsFix() }
            thereabouts.attempt("answer requests") { now -> mail { answerRequests(now) } }
        }
    }

    private suspend fun wantsFix() = thereabouts.attempt("look at requests") { now -> mail { wantsFix(now) } } == true
}
