package org.thereabouts.app.support

import org.thereabouts.android.learning
import org.thereabouts.core.Action
import org.thereabouts.core.Answer
import org.thereabouts.core.Change
import org.thereabouts.core.Precision
import org.thereabouts.core.Reply
import org.thereabouts.core.Rule

fun Phone.shareWith(who: String) {
    agent.apply(Change.AddRule(Rule(Action.Share(Precision.EXACT), listOf(who))), now)
}

/** Answers for every stint so far that Family may know of it, which no rule says. */
fun Phone.sayThatFamilyMayKnow() = agent.learning {
    val stints = agent.history().stints()
    answer(stints.map { Reply(questionAbout(it.id).id, "Family", Answer.Allow(Precision.EXACT)) }, now)
}

fun Phone.turnLogging(on: Boolean) = agent.setSettings(agent.settings().copy(logging = on), now)
