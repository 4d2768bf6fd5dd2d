package org.thereabouts.app.support

import android.os.SystemClock
import java.net.HttpURLConnection
import java.net.URI
import java.time.Duration
import org.thereabouts.core.Agent
import org.thereabouts.core.CallEnd
import org.thereabouts.core.Contact
import org.thereabouts.core.Header
import org.thereabouts.core.Location
import org.thereabouts.core.LoopAction
import org.thereabouts.core.LoopEvent
import org.thereabouts.core.Relay
import org.thereabouts.core.RelayCheck
import org.thereabouts.core.Stage

private const val OWNER = "Owner"

/**
 * A contact's phone: a second real agent, which talks to the server only when the test says so.
 *
 * Both phones choose [relay]. If that is a proxy's address, this phone goes round the proxy.
 */
class Friend(
    private val phone: Phone,
    private val server: Ntfy,
    val name: String,
    private val relay: Relay = Relay(server.url)
) {
    private val agent = Agent(phone.app.cacheDir.resolve(name).path)
    private val loop = agent.mail().relayLoop(hasSensor = false)

    init {
        agent.mail().setRelay(relay, phone.now)
    }

    /** The owner, as this phone knows them after reading the relay. */
    val owner: Contact
        get() {
            sync()
            return agent.contacts().get(OWNER, phone.now)
        }

    /** The owner's phone must be reading its relay. */
    fun pair() = apply {
        phone.agent.mail().setRelay(relay, phone.now)
        await("the check of the relay") { phone.agent.mail().relayCheck() != RelayCheck.Running }
        check(phone.agent.mail().relayCheck() == RelayCheck.Passed) { "${phone.agent.mail().relayCheck()}" }
        agent.contacts().join(OWNER, phone.agent.contacts().invite(name, phone.now), phone.now)
        val code = awaitValue("$name's code") { owner.code }
        agent.contacts().confirm(OWNER, code, phone.now)
        phone.agent.contacts().confirm(name, code, phone.now)
        await("pairing with $name") {
            owner.stage == Stage.PAIRED && phone.agent.contacts().get(name, phone.now).stage == Stage.PAIRED
        }
    }

    /** Takes up the offer of the owner's restored phone, which must be reading its relay. */
    fun agreeToNewKeys() {
        val code = awaitValue("$name's new code") { owner.newKeys?.code }
        await("the owner's new code") { owner.code == phone.agent.contacts().get(name, phone.now).code }
        agent.contacts().confirm(OWNER, code, phone.now)
        phone.agent.contacts().confirm(name, code, phone.now)
        await("the new keys to take over") {
            owner.newKeys == null && phone.agent.contacts().get(name, phone.now).stage == Stage.PAIRED
        }
    }

    fun ask() = act { mail().ask(it, phone.now) }

    /** Calls this phone's agent with its name for the owner, and posts what comes of it. */
    fun act(block: Agent.(owner: String) -> Unit) {
        agent.block(OWNER)
        sync()
    }

    fun awaitAnswer(): Location = awaitValue("the answer to $name") { owner.answer?.location }

    /** Posts what waits and reads once. The server must be running. */
    private fun sync() {
        val events = ArrayDeque<LoopEvent>(listOf(LoopEvent.Collect))
        while (events.isNotEmpty()) {
            val turn = loop.handle(events.removeFirst(), phone.now, Duration.ofMillis(SystemClock.elapsedRealtime()))
            events += turn.actions.filterIsInstance<LoopAction.Call>().flatMap(::fetch)
        }
    }

    private fun fetch(action: LoopAction.Call): List<LoopEvent> {
        val (id, call) = action
        val connection = URI(server.url + call.url.removePrefix(relay.url)).toURL().openConnection()
        connection.setRequestProperty("Connection", "close")
        call.headers.forEach { connection.setRequestProperty(it.name, it.value) }
        call.body?.let {
            connection.doOutput = true
            connection.outputStream.write(it.encodeToByteArray())
        }
        val body = connection.inputStream.use { it.readBytes() }
        val status = (connection as HttpURLConnection).responseCode.toUShort()
        return listOf(
            LoopEvent.Replied(id, status, listOf(Header("Content-Type", connection.contentType.orEmpty()))),
            LoopEvent.Received(id, body),
            LoopEvent.Ended(id, CallEnd.COMPLETE)
        )
    }
}
