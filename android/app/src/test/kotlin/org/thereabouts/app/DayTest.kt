package org.thereabouts.app

import android.app.Notification
import java.time.Duration.between
import kotlin.time.Duration.Companion.hours
import kotlin.time.Duration.Companion.minutes
import kotlin.time.toKotlinDuration
import org.junit.Assert.assertEquals
import org.junit.Assert.assertNull
import org.junit.Rule
import org.junit.Test
import org.junit.runner.RunWith
import org.robolectric.RobolectricTestRunner
import org.robolectric.Shadows.shadowOf
import org.thereabouts.app.support.CAFE
import org.thereabouts.app.support.Friend
import org.thereabouts.app.support.HOME
import org.thereabouts.app.support.Jobs
import org.thereabouts.app.support.Ntfy
import org.thereabouts.app.support.Phone
import org.thereabouts.app.support.WORK
import org.thereabouts.app.support.sayThatFamilyMayKnow
import org.thereabouts.app.support.shareWith
import org.thereabouts.core.Change
import org.thereabouts.core.Delivery
import org.thereabouts.core.NoticeKind
import org.thereabouts.core.Precision
import org.thereabouts.core.Verdict
import org.thereabouts.screens.pageForNotice

/** One simulated Monday, with the app closed until the evening. */
@RunWith(RobolectricTestRunner::class)
class DayTest {
    @get:Rule val phone = Phone()

    @get:Rule val relay = Ntfy()

    @Test
    fun `Ana is answered, Ben hears nothing, and by evening the phone has learned to answer Ben too`() {
        phone.bootAndLog()
        val jobs = Jobs(phone)
        val ana = Friend(phone, relay, "Ana").pair()
        val ben = Friend(phone, relay, "Ben").pair()
        phone.agent.apply(Change.SetGroup("Family", listOf("Ben")), phone.now)
        phone.shareWith("Ana")
        val evening = phone.agent.mail().nextQuestionTime(phone.now)

        phone.stay(HOME, 90.minutes)
        phone.stay(WORK, 4.hours)
        benHearsNothing(ben)
        anaGetsAFreshFix(ana)
        // Her answer was queued after his request was refused, so any answer to him would have come by now.
        assertNull(ben.owner.answer)
        phone.stay(WORK, 4.hours)
        phone.stay(CAFE, 1.hours)
        phone.stay(HOME, between(phone.now.time, evening).toKotlinDuration())
        assertEquals(4, phone.agent.history().stints().size)

        jobs.runEvening()
        assertEquals(pageForNotice(NoticeKind.Questions), pageOf(phone.awaitNotification("about where you were")))
        phone.sayThatFamilyMayKnow()
        val refusal = phone.agent.mail().log(9u).single { it.contact == "Ben" }
        phone.agent.learning().judge(listOf(Verdict(refusal.id, wanted = Precision.EXACT)), phone.now)
        jobs.runResting()
        assertEquals(pageForNotice(NoticeKind.Suggestion), pageOf(phone.awaitNotification("suggestion")))
        phone.agent.learning().accept(phone.agent.learning().suggestions().first().id, phone.now)

        phone.joinNetwork()
        ben.ask()
        assertEquals(HOME.lat, ben.awaitAnswer().point.lat, 1e-4)
    }

    private fun pageOf(notification: Notification) =
        phone.openApp(shadowOf(notification.contentIntent).savedIntent).use { it.awaitPath() }

    private fun benHearsNothing(ben: Friend) {
        phone.joinNetwork()
        ben.ask()
        phone.awaitNotification("Ben asked")
        assertEquals(Delivery.SILENCE, phone.agent.mail().log(1u).single().delivery)
    }

    private fun anaGetsAFreshFix(ana: Friend) {
        phone.passAndReconnect(10.minutes)
        ana.ask()
        phone.giveFreshFix(WORK)
        val answer = ana.awaitAnswer()
        assertEquals(WORK.lat, answer.point.lat, 1e-4)
        assertEquals(0u, answer.age)
    }
}
