package org.thereabouts.android

import org.thereabouts.core.Agent
import org.thereabouts.core.Contacts
import org.thereabouts.core.History
import org.thereabouts.core.Learning
import org.thereabouts.core.Mail
import org.thereabouts.core.Rules

// A part holds the database open until it is closed or collected, even after its agent has been closed.
// Each of these functions lends one part to a block, and closes it afterwards.

inline fun <T> Agent.rules(block: Rules.() -> T): T = rules().use(block)

inline fun <T> Agent.history(block: History.() -> T): T = history().use(block)

inline fun <T> Agent.contacts(block: Contacts.() -> T): T = contacts().use(block)

inline fun <T> Agent.learning(block: Learning.() -> T): T = learning().use(block)

inline fun <T> Agent.mail(block: Mail.() -> T): T = mail().use(block)
