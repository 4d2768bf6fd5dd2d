package org.thereabouts.android.work

import android.content.Intent
import androidx.work.Constraints
import androidx.work.ExistingPeriodicWorkPolicy
import androidx.work.ExistingWorkPolicy
import androidx.work.OneTimeWorkRequestBuilder
import androidx.work.PeriodicWorkRequestBuilder
import androidx.work.WorkManager
import java.time.Duration
import kotlinx.coroutines.flow.merge
import org.thereabouts.android.Thereabouts
import org.thereabouts.android.broadcasts
import org.thereabouts.android.mail
import org.thereabouts.core.Event

/**
 * When [CatchUpWorker] runs: while the phone charges unused, and at the hour for questions whatever the phone is doing,
 * so that one that is never idle on a charger still gets its questions.
 */
internal class Schedule(private val thereabouts: Thereabouts) {
    private val work = WorkManager.getInstance(thereabouts.context)

    suspend fun run() {
        val resting = Constraints(requiresCharging = true, requiresDeviceIdle = true)
        val request = PeriodicWorkRequestBuilder<CatchUpWorker>(Duration.ofHours(12)).setConstraints(resting).build()
        work.enqueueUniquePeriodicWork("thereabouts-resting", ExistingPeriodicWorkPolicy.UPDATE, request)
        val clockChanges = thereabouts.context.broadcasts(Intent.ACTION_TIMEZONE_CHANGED, Intent.ACTION_TIME_CHANGED)
        merge(thereabouts.changes(Event.SETTINGS), clockChanges).collect { planEvening() }
    }

    /** Each evening is a job of its own, so planning the next never cancels one that the system has put off. */
    suspend fun planEvening() {
        val evening = thereabouts.attempt("plan the evening") { now -> mail { nextQuestionTime(now) } } ?: return
        val wait = Duration.between(thereabouts.now().time, evening)
        val request = OneTimeWorkRequestBuilder<CatchUpWorker>().setInitialDelay(wait).build()
        work.enqueueUniqueWork("thereabouts-evening-${evening.epochSecond}", ExistingWorkPolicy.KEEP, request)
    }
}
