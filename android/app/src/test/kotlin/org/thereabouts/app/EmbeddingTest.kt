package org.thereabouts.app

import java.io.File
import java.security.SecureRandom
import java.time.Instant
import org.junit.Assert.assertEquals
import org.junit.Assert.assertNull
import org.junit.Assert.assertThrows
import org.junit.Assert.assertTrue
import org.junit.Rule as JUnitRule
import org.junit.Test
import org.junit.rules.TemporaryFolder
import org.junit.runner.RunWith
import org.robolectric.RobolectricTestRunner
import org.thereabouts.core.Action
import org.thereabouts.core.Agent
import org.thereabouts.core.AgentException
import org.thereabouts.core.Change
import org.thereabouts.core.Fix
import org.thereabouts.core.Now
import org.thereabouts.core.Point
import org.thereabouts.core.Precision
import org.thereabouts.core.Request
import org.thereabouts.core.Rule
import org.thereabouts.core.Site
import org.thereabouts.core.Source
import org.thereabouts.core.Subject

/** The bindings alone, as another app would use them. */
@RunWith(RobolectricTestRunner::class)
class EmbeddingTest {
    @get:JUnitRule val folder = TemporaryFolder()
    private val key = ByteArray(32).also(SecureRandom()::nextBytes)

    @Test
    fun `the example runs`() {
        val path = folder.root.path
        // example
        Agent(path, key).use { agent ->
            val now = Now(Instant.now(), "Europe/Berlin")
            agent.apply(Change.SetContact("Ana", groups = emptyList()), now)
            agent.apply(Change.SetContact("Ben", groups = emptyList()), now)
            agent.apply(Change.AddRule(Rule(Action.Share(Precision.CITY), who = listOf("Ana"))), now)
            agent.record(listOf(Fix(now.time, Point(52.52, 13.405), 12.0, Source.GPS, now.zone)), now)

            val (ana, ben) = agent.request(listOf(Request("Ana", now.time), Request("Ben", now.time)), now)
            assertEquals(Precision.CITY, ana.location?.precision) // Send her this, and nothing else.
            assertNull(ben.location) // Send him nothing at all.
        }
        // end
    }

    @Test
    fun `the manual shows that very example`() {
        val source = File("src/test/kotlin/org/thereabouts/app/EmbeddingTest.kt").readText()
        val example = source.substringAfter("// example\n").substringBefore("// end").trimIndent()
        assertTrue(example.startsWith("Agent(") && example in File("../../docs/android.md").readText())
    }

    @Test
    fun `bad input is a typed exception that says what is wrong`() {
        val now = Now(Instant.now(), "Europe/Berlin")
        val fix = Fix(now.time, Point(Double.NaN, 0.0), null, Source.GPS, null)
        Agent(folder.root.path, key).use { agent ->
            val error = assertThrows(AgentException.Invalid::class.java) { agent.record(listOf(fix), now) }
            assertEquals(listOf(Site.Item(Subject.FIX, 1u)), error.sites)
            assertThrows(AgentException.Invalid::class.java) { agent.status(now.copy(zone = "Europe/Berlni")) }
        }
    }
}
