package org.thereabouts.app

import android.app.KeyguardManager
import android.location.LocationManager.GPS_PROVIDER
import android.net.ConnectivityManager
import kotlin.time.Duration.Companion.minutes
import kotlin.time.Duration.Companion.seconds
import org.junit.Assert.assertEquals
import org.junit.Assert.assertTrue
import org.junit.Before
import org.junit.Rule
import org.junit.Test
import org.junit.runner.RunWith
import org.robolectric.RobolectricTestRunner
import org.robolectric.Shadows.shadowOf
import org.robolectric.shadows.ShadowNetwork
import org.thereabouts.app.support.Friend
import org.thereabouts.app.support.HOME
import org.thereabouts.app.support.Ntfy
import org.thereabouts.app.support.Phone
import org.thereabouts.app.support.await
import org.thereabouts.app.support.press
import org.thereabouts.app.support.shareWith
import org.thereabouts.app.support.turnLogging
import org.thereabouts.core.Asked
import org.thereabouts.core.Change
import org.thereabouts.core.Name
import org.thereabouts.core.Precision
import org.thereabouts.core.Prompt
import org.thereabouts.core.Relay
import org.thereabouts.core.RelayHealth

@RunWith(RobolectricTestRunner::class)
class RelayTest {
    @get:Rule val phone = Phone()

    @get:Rule val relay = Ntfy()
    private lateinit var ana: Friend

    @Before
    fun pairWithAnaAtHome() {
        phone.bootAndLog()
        ana = Friend(phone, relay, "Ana").pair()
        phone.stay(HOME, 10.minutes)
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
        phone.awaitAdvisedSampling()
        phone.pass(5.minutes)
        ana.ask()
        awaitSatellites()

        phone.pass(20.seconds)

        assertEquals(320u, ana.awaitAnswer().age)
    }

    @Test
    fun `a new network ends the wait for a relay that could not be reached`() {
        phone.shareWith("Ana")
        stopRelay()
        phone.stay(HOME, 1.minutes)
        relay.start()
        ana.ask()

        val networks = shadowOf(phone.app.getSystemService(ConnectivityManager::class.java))
        networks.networkCallbacks.toList().forEach { it.onAvailable(ShadowNetwork.newInstance(77)) }

        assertEquals(Precision.EXACT, ana.awaitAnswer().precision)
    }

    @Test
    fun `reading and sending resume by themselves after the relay was down`() {
        stopRelay()
        phone.agent.mail().ask("Ana", phone.now)
        await("a failed post") { phone.agent.mail().nextPostAt(phone.now)?.isAfter(phone.now.time) == true }

        relay.start()

        phone.awaitThroughTimers("the relay to be reached again") {
            phone.agent.status(phone.now).relayHealth == RelayHealth.FINE &&
                phone.agent.contacts().get("Ana", phone.now).asked is Asked.Sent
        }
    }

    @Test
    fun `an address that cannot be called is an unreachable relay`() {
        phone.agent.mail().setRelay(Relay("http://127.0.0.1:0"), phone.now)

        await("the failure") { phone.agent.status(phone.now).relayHealth == RelayHealth.UNREACHABLE }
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
        phone.awaitAdvisedSampling()
        phone.pass(1.seconds)
        failure.press("Send once")
        awaitSatellites()
        phone.fix(HOME, GPS_PROVIDER)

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

    private fun awaitSatellites() = await("satellites to be asked") { GPS_PROVIDER in phone.intervals() }

    private fun stopRelay() {
        relay.stop()
        phone.awaitThroughTimers("the relay to be missed") {
            phone.agent.status(phone.now).relayHealth == RelayHealth.UNREACHABLE
        }
    }
}
