package org.thereabouts.android.work

import android.content.Context
import androidx.work.CoroutineWorker
import androidx.work.WorkerParameters
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.withContext
import org.thereabouts.android.notices.Notifier
import org.thereabouts.android.onCancelling
import org.thereabouts.android.thereabouts
import org.thereabouts.core.TaskHandle

/** Has the core tidy up, choose questions and search for suggestions. The search ends when the system stops the job. */
internal class CatchUpWorker(context: Context, parameters: WorkerParameters) : CoroutineWorker(context, parameters) {
    private val thereabouts = context.thereabouts

    override suspend fun doWork(): Result = withContext(Dispatchers.Main) {
        // Schedule the next run first, so that it happens even if this one fails or is stopped.
        Schedule(thereabouts).planEvening()
        thereabouts.logging.resume()
        val outcome = TaskHandle().use { task ->
            onCancelling(task::cancel) { thereabouts.attempt("catch up") { now -> catchUp(now, task) } }
        }
        Notifier(thereabouts).refresh()
        if (outcome == null) Result.failure() else Result.success()
    }
}
