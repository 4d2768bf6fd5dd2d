package org.thereabouts.app

import android.app.KeyguardManager
import android.app.NotificationManager
import java.net.InetAddress
import java.net.ServerSocket
import java.net.URI
import kotlin.time.Duration.Companion.minutes
import kotlin.time.Duration.Companion.seconds
import org.junit.Assert.assertEquals
import org.junit.Assert.assertNull
import org.junit.Assert.assertTrue
import org.junit.Before
import org.junit.Rule
import org.junit.Test
import org.junit.runner.RunWith
import org.robolectric.RobolectricTestRunner
import org.robolectric.Shadows.shadowOf
import org.thereabouts.app.support.CannedServer
import org.thereabouts.app.support.Friend
import org.thereabouts.app.support.HOME
import org.thereabouts.app.support.LOOPBACK
import org.thereabouts.app.support.Ntfy
import org.thereabouts.app.support.Phone
import org.thereabouts.app.support.await
import org.thereabouts.app.support.awaitStream
import org.thereabouts.app.support.awaitValue
import org.thereabouts.app.support.press
import org.thereabouts.app.support.shareWith
import org.thereabouts.app.support.turnLogging
import org.thereabouts.core.Asked
import org.thereabouts.core.Change
import org.thereabouts.core.CheckStep
import org.thereabouts.core.Delivery
import org.thereabouts.core.Name
import org.thereabouts.core.Point
import org.thereabouts.core.Precision
import org.thereabouts.core.Prompt
import org.thereabouts.core.Relay
import org.thereabouts.core.RelayCheck
import org.thereabouts.core.RelayFault
import org.thereabouts.core.RelayHealth
import org.thereabouts.core.TaskHandle

private const val PASSPHRASE = "correct horse battery"

@RunWith(RobolectricTestRunner::class)
class RelayTest {
    @get:Rule val phone = Phone()

    @get:Rule val relay = Ntfy()
    private lateinit var ana: Friend

    @Before
    fun pairWithAnaAtHome() {
        phone.settleAtHome()
        ana = Friend(phone, relay, "Ana").pair()
    }

    @Test
    fun `a request that came while the process was dead is answered once it is back`() {
        phone.shareWith("Ana")
        phone.kill()
        ana.ask()

        phone.createService().onStartCommand(null, 0, 2)

        assertEquals(Precision.EXACT, ana.awaitAnswer().precision)
        assertEquals(1, phone.agent.mail().log(9u).size)
    }

    @Test
    fun `when no fresh fix comes, the last one answers and tells its age`() {
        phone.shareWith("Ana")
        phone.passAndReconnect(5.minutes)
        ana.ask()
        awaitSatellites()

        phone.pass(10.seconds)

        assertEquals(310u, ana.awaitAnswer().age)
    }

    @Test
    fun `an answer outlives an outage of ten minutes and a kill, and leaves while the phone sleeps`() {
        phone.shareWith("Ana")
        phone.passAndReconnect(3.minutes)
        ana.ask()
        awaitSatellites()
        relay.stop()
        phone.giveFreshFix(HOME)
        val end = phone.now.time.plusSeconds(600)
        phone.awaitThroughSleep("the outage to last") { phone.now.time >= end }
        assertEquals(listOf(Delivery.QUEUED), deliveries())

        phone.kill()
        relay.start()
        // Only the loop's alarm starts the new process.
        phone.awaitThroughSleep("a fix for the answer") { phone.isLookingForFix }
        phone.giveFreshFix(HOME)

        assertEquals(0u, ana.awaitAnswer().age)
        await("the log to say so") { deliveries() == listOf(Delivery.SENT) }
    }

    @Test
    fun `a phone in Doze listens again after an outage of an hour`() {
        phone.shareWith("Ana")
        phone.isDozing = true
        relay.stop()
        val end = phone.now.time.plusSeconds(3600)
        phone.awaitThroughSleep("the outage to last") { phone.now.time >= end }

        relay.start()
        ana.ask()
        phone.awaitThroughSleep("a fix for the answer") { phone.isLookingForFix }
        phone.giveFreshFix(HOME)

        assertEquals(Precision.EXACT, ana.awaitAnswer().precision)
    }

    @Test
    fun `a restored install answers no earlier request, and none until it has new keys and is resumed`() {
        phone.shareWith("Ana")
        val backup = backUp()
        phone.kill()
        ana.ask()
        phone.app.noBackupFilesDir.deleteRecursively()
        TaskHandle().use { phone.agent.history().restore(backup, PASSPHRASE, phone.now, it, true) }
        phone.pass(20.minutes)

        phone.createService().onStartCommand(null, 0, 2)
        ana.agreeToNewKeys()
        ana.ask()
        await("the refusal") { deliveries() == listOf(Delivery.SILENCE) }
        assertNull(ana.owner.answer)

        phone.agent.apply(Change.Resume, phone.now)
        ana.ask()
        phone.giveFreshFix(HOME)
        assertEquals(Precision.EXACT, ana.awaitAnswer().precision)
    }

    @Test
    fun `the owner is told, with a sound, when a copy of the phone offers a contact new keys`() {
        val backup = backUp()
        phone.passAndReconnect(1.minutes)
        val copy = Friend(phone, relay, "Copy")

        copy.act { TaskHandle().use { history().restore(backup, PASSPHRASE, phone.now, it, true) } }
        phone.passAndReconnect(1.minutes)
        await("the offer") {
            copy.act {}
            ana.owner.newKeys != null
        }

        val warning = phone.awaitNotification("Another phone has told Ana that it is yours")
        val channel = phone.app.getSystemService(NotificationManager::class.java)
            .getNotificationChannel(warning.channelId)
        assertEquals("Problems", channel.name)
        assertEquals(NotificationManager.IMPORTANCE_DEFAULT, channel.importance)
    }

    @Test
    fun `Send once waits for the satellites, though the network's fix comes first`() {
        ana.ask()
        val refusal = phone.awaitNotification("Ana asked")
        phone.pass(1.minutes)

        refusal.press("Send once")
        awaitSatellites()
        phone.fix(Point(HOME.lat + 0.0005, HOME.lon), accuracy = 80f)
        phone.pass(2.seconds)
        phone.giveFreshFix(HOME)

        assertEquals(HOME.lat, ana.awaitAnswer().point.lat, 1e-5)
    }

    @Test
    fun `without a network the phone seldom tries, and a new network ends the wait`() {
        phone.shareWith("Ana")
        phone.awaitStream()
        relay.stop()
        await("the stream to end") { phone.loopAlarmIn == 1.seconds }
        phone.loseNetwork()
        await("a long wait") { phone.loopAlarmIn == 15.minutes }
        relay.start()
        ana.ask()

        phone.joinNetwork()

        assertEquals(Precision.EXACT, ana.awaitAnswer().precision)
    }

    @Test
    fun `the phone sleeps for minutes between calls to a relay that never replies`() {
        phone.awaitStream()
        relay.stop()
        await("the stream to end") { phone.loopAlarmIn == 1.seconds }

        ServerSocket(URI(relay.url).port, 50, InetAddress.getByName(LOOPBACK)).use {
            await("a wait of minutes") {
                val wait = phone.loopAlarmIn ?: return@await false
                if (wait.isPositive() && wait < 2.minutes) phone.pass(wait)
                wait >= 2.minutes
            }

            await("the wake lock to be let go") { !phone.isKeptAwake }
        }
    }

    @Test
    fun `reading and sending resume by themselves after the relay was down`() {
        relay.stop()
        phone.agent.mail().ask("Ana", phone.now)
        await("a failed post") { phone.agent.status(phone.now).relayHealth == RelayHealth.UNREACHABLE }

        relay.start()

        phone.awaitThroughSleep("the relay to be reached again") {
            phone.agent.status(phone.now).relayHealth == RelayHealth.FINE &&
                phone.agent.contacts().get("Ana", phone.now).asked is Asked.Sent
        }
        ana.ask()
        phone.awaitThroughSleep("the request to be read") { deliveries() == listOf(Delivery.SILENCE) }
    }

    @Test
    fun `an address that cannot be called is an unreachable relay`() {
        assertEquals(RelayCheck.Failed(CheckStep.REACH, RelayFault.NO_CONNECTION), check("http://$LOOPBACK:0"))
    }

    @Test
    fun `a server that hangs up may have got the request`() {
        assertEquals(RelayCheck.Failed(CheckStep.REACH, RelayFault.NO_REPLY), checkServerThatSays(""))
    }

    @Test
    fun `a server that asks for an endless wait is a relay with an error`() {
        val reply = "HTTP/1.1 503 Busy\r\nRetry-After: 99999999999\r\nContent-Length: 0\r\n\r\n"

        assertEquals(RelayCheck.Failed(CheckStep.POST, RelayFault.SERVER_ERROR), checkServerThatSays(reply))
    }

    @Test
    fun `a refusal's button shares for an hour at once, by the fix that is at hand`() {
        ana.ask()
        val refusal = phone.awaitNotification("Ana asked")
        phone.pass(5.seconds)

        refusal.press("Share for an hour")

        assertEquals(5u, ana.awaitAnswer().age)
    }

    @Test
    fun `that button gets a fresh fix when the last one is old`() {
        ana.ask()
        val refusal = phone.awaitNotification("Ana asked")
        phone.pass(40.minutes)

        refusal.press("Share for an hour")
        phone.giveFreshFix(HOME)

        assertEquals(0u, ana.awaitAnswer().age)
    }

    @Test
    fun `a request right after resuming is answered`() {
        phone.shareWith("Ana")
        phone.agent.apply(Change.Pause(until = null), phone.now)
        ana.ask()
        await("the refusal") { deliveries() == listOf(Delivery.SILENCE) }
        assertNull(ana.owner.answer)
        phone.pass(5.seconds)

        phone.agent.apply(Change.Resume, phone.now)
        ana.ask()

        assertEquals(5u, ana.awaitAnswer().age)
    }

    @Test
    fun `a refusal's button sends the location once, but not from a locked phone`() {
        val keyguard = shadowOf(phone.app.getSystemService(KeyguardManager::class.java))
        ana.ask()
        keyguard.setIsDeviceLocked(true)
        phone.awaitNotification("Ana asked").press("Send once")
        val failure = phone.awaitNotification("Unlock the phone first")
        assertTrue(phone.agent.mail().log(9u).none { it.prompt == Prompt.OWNER })

        keyguard.setIsDeviceLocked(false)
        phone.pass(1.seconds)
        failure.press("Send once")
        phone.giveFreshFix(HOME)

        assertEquals(HOME.lat, ana.awaitAnswer().point.lat, 1e-4)
    }

    @Test
    fun `a button that fails says why, under the name that the contact has by then`() {
        ana.ask()
        val refusal = phone.awaitNotification("Ana asked")
        phone.agent.apply(Change.Rename(Name.People("Ana"), "Anita"), phone.now)
        phone.agent.contacts().unpair("Anita", phone.now)
        phone.turnLogging(on = false)

        refusal.press("Send once")

        phone.awaitNotification("Nothing was sent to Anita Anita is not paired yet.")
    }

    private fun awaitSatellites() = await("satellites to be asked") { phone.isLookingForFix }

    private fun backUp() = phone.app.cacheDir.resolve("backup.age").path.also { path ->
        TaskHandle().use { phone.agent.history().backUp(path, PASSPHRASE, it, phone.now) }
    }

    private fun deliveries() = phone.agent.mail().log(9u).map { it.delivery }

    private fun check(url: String): RelayCheck {
        phone.agent.mail().setRelay(Relay(url), phone.now)
        return awaitValue("the check") { phone.agent.mail().relayCheck().takeIf { it != RelayCheck.Running } }
    }

    private fun checkServerThatSays(reply: String) = CannedServer(reply).use { check(it.url) }
}
