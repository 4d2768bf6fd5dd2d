package org.thereabouts.android.relay

import android.content.Intent
import android.os.SystemClock
import java.time.Duration
import kotlin.time.toKotlinDuration
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.Job
import kotlinx.coroutines.flow.Flow
import kotlinx.coroutines.flow.MutableStateFlow
import kotlinx.coroutines.flow.map
import kotlinx.coroutines.flow.merge
import kotlinx.coroutines.flow.update
import kotlinx.coroutines.launch
import kotlinx.coroutines.sync.Mutex
import kotlinx.coroutines.sync.withLock
import kotlinx.coroutines.withContext
import org.thereabouts.android.StayAwake
import org.thereabouts.android.Thereabouts
import org.thereabouts.android.awake
import org.thereabouts.android.broadcasts
import org.thereabouts.android.sensors.takeFreshFix
import org.thereabouts.core.CallId
import org.thereabouts.core.Event
import org.thereabouts.core.LoopAction
import org.thereabouts.core.LoopEvent
import org.thereabouts.core.RelayLoop

/** Runs the core's relay loop: gives it events, makes its calls, keeps its timer and takes its fixes. */
internal class LoopDriver(private val thereabouts: Thereabouts, private val loop: RelayLoop) : AutoCloseable {
    private val context = thereabouts.context
    private val scope = thereabouts.scope
    private val http = Http()

    /** Runs one turn at a time, and guards the fields below. The mutex is fair, so events keep their order. */
    private val turns = Mutex()
    private val calls = mutableMapOf<CallId, Job>()
    private val timer = LoopTimer(context, scope) { tell(LoopEvent.Wake) }
    private val whileBusy = StayAwake(context)
    private val wakeCount = MutableStateFlow(0L)

    /** Emits at once, and after the loop is woken: by any event of the agent, by its timer or by a heartbeat. */
    val wakes: Flow<Unit> = wakeCount.map {}

    /** Tells the loop of all that happens outside its own calls and timer. */
    suspend fun run() = merge(
        context.networkChanges().map { LoopEvent.Network(isAvailable = it) },
        thereabouts.inbox.isWanted.map { LoopEvent.Listen(isOn = it) },
        thereabouts.changes(*Event.entries.toTypedArray()).map { LoopEvent.Wake },
        // Invitations and messages expire by the wall clock, and no event tells of that.
        thereabouts.logging.heartbeat.beats.map { LoopEvent.Wake },
        // A deadline for an arrival goes by the zone too.
        context.broadcasts(Intent.ACTION_TIME_CHANGED, Intent.ACTION_TIMEZONE_CHANGED).map { LoopEvent.Wake }
    ).collect(::tell)

    /** Returns once the loop has taken [event], so a relay that sends too fast is made to wait. */
    suspend fun tell(event: LoopEvent) = context.awake {
        // Any turn may answer a request.
        thereabouts.recordBattery()
        withContext(thereabouts.dispatcher) { turns.withLock { takeTurn(event) } }
    }

    /** Call it after the scope's work has ended. The loop holds the database open until then. */
    override fun close() {
        whileBusy.end()
        loop.close()
    }

    /** This must not suspend: a turn may cancel the call whose coroutine it runs in, and still has to finish. */
    private fun takeTurn(event: LoopEvent) {
        if (event is LoopEvent.Ended) calls.remove(event.call)
        val uptime = Duration.ofMillis(SystemClock.elapsedRealtime())
        val turn = loop.handle(event, thereabouts.now(), uptime)
        // An alarm may be minutes late, which is too late for a call for help that is due in seconds.
        if (turn.isBusy || turn.isDueSoon) whileBusy.renew() else whileBusy.end()
        timer.set(turn.wakeAfter?.let(uptime::plus))
        turn.actions.forEach(::start)
        if (event == LoopEvent.Wake) wakeCount.update { it + 1 }
    }

    private fun start(action: LoopAction) {
        when (action) {
            is LoopAction.Call -> calls[action.id] = scope.launch(Dispatchers.IO) { http.call(action, ::tell) }
            is LoopAction.Cancel -> calls.remove(action.id)?.cancel()
            is LoopAction.TakeFix -> scope.launch { takeFix(action.within) }
        }
    }

    /** Holds a wake lock, because the timeout would stand still in sleep and leave the GPS on. */
    private suspend fun takeFix(within: Duration) = context.awake {
        thereabouts.takeFreshFix(within.toKotlinDuration())
    }
}
