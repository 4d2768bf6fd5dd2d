package org.thereabouts.app

import org.junit.Assert.assertEquals
import org.junit.Assert.assertNull
import org.junit.Assert.assertTrue
import org.junit.Rule
import org.junit.Test
import org.junit.runner.RunWith
import org.robolectric.RobolectricTestRunner
import org.thereabouts.app.pages.MapRanges
import org.thereabouts.app.support.CannedServer
import org.thereabouts.app.support.Phone
import org.thereabouts.screens.MapRange

@RunWith(RobolectricTestRunner::class)
class MapRangesTest {
    @get:Rule val phone = Phone()

    @Test
    fun `a range comes with its place and the file's version`() {
        val head = "HTTP/1.1 206 Partial\r\nContent-Range: bytes 10-13/99\r\nETag: a\r\nContent-Length: 4\r\n\r\n"

        val reply = checkNotNull(fetchFrom(head + "tile"))

        assertEquals(
            listOf("206", "bytes 10-13/99", "a", "tile"),
            listOf("${reply.status}", reply.contentRange, reply.version, reply.body.decodeToString())
        )
    }

    @Test
    fun `the body of a server that ignores the range is not read`() {
        val reply = checkNotNull(fetchFrom("HTTP/1.1 200 OK\r\nContent-Length: 6\r\n\r\nplanet"))

        assertEquals(200 to 0, reply.status.toInt() to reply.body.size)
    }

    @Test
    fun `a range that is cut short is no reply`() {
        assertNull(fetchFrom("HTTP/1.1 206 Partial\r\nContent-Length: 4\r\n\r\nti"))
    }

    @Test
    fun `the pages offer to download streets`() {
        val window = phone.openApp()

        assertTrue("map-towns" in window.read("/maps"))
        assertTrue("Utrecht" in window.send("/map-towns", "town=utrech"))
    }

    private fun fetchFrom(reply: String) = CannedServer(reply).use {
        MapRanges(phone.app).fetch(MapRange("${it.url}/planet.pmtiles", first = 10u, last = 13u))
    }
}
