package org.thereabouts.android

import kotlinx.coroutines.flow.Flow
import kotlinx.coroutines.flow.MutableStateFlow
import kotlinx.coroutines.flow.conflate
import kotlinx.coroutines.flow.distinctUntilChangedBy
import kotlinx.coroutines.flow.map
import kotlinx.coroutines.flow.update
import org.thereabouts.core.AgentListener
import org.thereabouts.core.Event

/**
 * Turns the agent's callbacks into flows. A callback only raises a counter, so it never blocks the agent and no event
 * is lost.
 */
internal class Events : AgentListener {
    private val counts = MutableStateFlow(emptyMap<Event, Long>())

    override fun onEvent(event: Event) = counts.update { it + (event to it.getOrDefault(event, 0) + 1) }

    fun of(kinds: List<Event>): Flow<Unit> = counts.distinctUntilChangedBy { kinds.map(it::get) }.map {}.conflate()
}
