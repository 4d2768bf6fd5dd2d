package org.thereabouts.app.support

import java.net.HttpURLConnection
import java.net.URI
import java.nio.ByteBuffer
import org.thereabouts.core.Agent
import org.thereabouts.core.Contact
import org.thereabouts.core.HttpCall
import org.thereabouts.core.Location
import org.thereabouts.core.Relay
import org.thereabouts.core.Stage

private const val OWNER = "Owner"

/** A contact's phone: a second real agent, which talks to the relay only when the test says so. */
class Friend(private val phone: Phone, private val relay: Ntfy, val name: String) {
    private val agent = Agent(phone.app.cacheDir.resolve(name).path)

    init {
        agent.mail().setRelay(Relay(relay.url), phone.now)
    }

    /** The owner, as this phone knows them after reading the relay. */
    val owner: Contact
        get() {
            sync()
            return agent.contacts().get(OWNER, phone.now)
        }

    /** The owner's phone must be reading its relay. */
    fun pair() = apply {
        phone.agent.mail().setRelay(Relay(relay.url), phone.now)
        agent.contacts().join(OWNER, phone.agent.contacts().invite(name, phone.now), phone.now)
        val code = awaitValue("$name's code") { owner.code }
        agent.contacts().confirm(OWNER, code, phone.now)
        phone.agent.contacts().confirm(name, code, phone.now)
        await("pairing with $name") {
            owner.stage == Stage.PAIRED && phone.agent.contacts().get(name, phone.now).stage == Stage.PAIRED
        }
    }

    fun ask() {
        agent.mail().ask(OWNER, phone.now)
        sync()
    }

    fun awaitAnswer(): Location = awaitValue("the answer to $name") { owner.answer?.location }

    private fun sync() {
        generateSequence { agent.mail().nextPost(phone.now) }.forEach { post ->
            fetch(post.call)
            agent.mail().postDone(post, 200u, phone.now)
        }
        for (reader in agent.mail().readers(phone.now)) {
            val reply = fetch(reader.call(stream = false))
            reader.use { it.feed(ByteBuffer.allocateDirect(reply.size).put(reply).apply { rewind() }, phone.now) }
        }
    }

    private fun fetch(call: HttpCall): ByteArray = with(URI(call.url).toURL().openConnection() as HttpURLConnection) {
        setRequestProperty("Connection", "close")
        call.body?.let {
            doOutput = true
            outputStream.write(it.encodeToByteArray())
        }
        inputStream.use { it.readBytes() }
    }
}
