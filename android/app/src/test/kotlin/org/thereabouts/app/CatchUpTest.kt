package org.thereabouts.app

import androidx.work.Constraints
import androidx.work.CoroutineWorker
import androidx.work.ListenableWorker
import androidx.work.testing.TestListenableWorkerBuilder
import java.time.Duration
import java.util.concurrent.CountDownLatch
import kotlin.time.Duration.Companion.hours
import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.launch
import org.junit.Assert.assertEquals
import org.junit.Assert.assertTrue
import org.junit.Rule
import org.junit.Test
import org.junit.runner.RunWith
import org.robolectric.RobolectricTestRunner
import org.thereabouts.app.support.CAFE
import org.thereabouts.app.support.HOME
import org.thereabouts.app.support.Jobs
import org.thereabouts.app.support.Phone
import org.thereabouts.app.support.WORK
import org.thereabouts.app.support.await
import org.thereabouts.app.support.onMain
import org.thereabouts.app.support.sayThatFamilyMayKnow
import org.thereabouts.core.AgentListener
import org.thereabouts.core.Change
import org.thereabouts.core.Event

@RunWith(RobolectricTestRunner::class)
class CatchUpTest {
    @get:Rule val phone = Phone()

    @Test
    fun `one job waits for a charging and idle phone, and one for the hour for questions alone`() {
        val evening = phone.agent.mail().nextQuestionTime(phone.now)
        val jobs = Jobs(phone)

        assertTrue(jobs.resting.constraints.run { requiresCharging() && requiresDeviceIdle() })
        assertEquals(Duration.between(phone.now.time, evening).toMillis(), jobs.evening.initialDelayMillis)
        assertEquals(Constraints.NONE, jobs.evening.constraints)
    }

    @Test
    fun `a job that is stopped gives up its search, and the next one finishes it`() {
        phone.bootAndLog()
        phone.agent.apply(Change.SetContact("Ben", emptyList()), phone.now)
        phone.agent.apply(Change.SetGroup("Family", listOf("Ben")), phone.now)
        listOf(HOME, WORK, CAFE, HOME).forEach { phone.stay(it, 3.hours) }
        phone.sayThatFamilyMayKnow()
        val (hasQuestions, mayGoOn, hasSearched) = List(3) { CountDownLatch(1) }
        phone.agent.addListener(
            object : AgentListener {
                override fun onEvent(event: Event) {
                    if (event == Event.SUGGESTIONS) hasSearched.countDown()
                    if (event == Event.QUESTIONS) hasQuestions.countDown().also { mayGoOn.await() }
                }
            }
        )
        val job = CoroutineScope(Dispatchers.Main).launch { worker().doWork() }
        await("the job to be under way") { hasQuestions.count == 0L }

        onMain { job.cancel() }
        mayGoOn.countDown()

        onMain { job.join() }
        assertEquals(1, hasSearched.count)
        assertEquals(ListenableWorker.Result.success(), onMain { worker().doWork() })
        assertEquals(0, hasSearched.count)
    }

    private fun worker(): CoroutineWorker {
        val type = Class.forName("org.thereabouts.android.work.CatchUpWorker").asSubclass(CoroutineWorker::class.java)
        return TestListenableWorkerBuilder.from(phone.app, type).build()
    }
}
