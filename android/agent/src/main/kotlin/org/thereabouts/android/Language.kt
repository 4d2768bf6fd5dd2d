package org.thereabouts.android

import android.content.Context
import android.content.Intent
import android.text.format.DateFormat
import androidx.core.text.util.LocalePreferences
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.flow.Flow
import kotlinx.coroutines.flow.merge
import kotlinx.coroutines.withContext
import org.thereabouts.core.Conventions
import org.thereabouts.core.Day
import org.thereabouts.core.Event
import org.thereabouts.wording.SystemLocale
import org.thereabouts.wording.Wording

/** The phone's languages and habits. The units are left out, because the core derives them from the region. */
fun Context.systemLocale(): SystemLocale {
    val locales = resources.configuration.locales
    val firstWeekday = LocalePreferences.getFirstDayOfWeek(locales[0])
    return SystemLocale(
        languages = locales.toLanguageTags().split(','),
        twelveHour = !DateFormat.is24HourFormat(this),
        firstWeekday = Day.entries.find { it.name.equals(firstWeekday, ignoreCase = true) }
    )
}

/** Runs [block] off the main thread, in the owner's language. If the database will not open, that is the system's. */
suspend fun <T> Thereabouts.worded(block: (Wording) -> T): T {
    val chosen = attempt("read the settings") { settings().conventions } ?: Conventions()
    return withContext(Dispatchers.IO) { wording(chosen).use(block) }
}

/** The message [id] of `wording/languages`, in the owner's language. */
suspend fun Thereabouts.text(id: String, arguments: Map<String, String>? = null): String =
    worded { it.text(id, arguments) }

/** The caller closes it. */
internal fun Thereabouts.wording(chosen: Conventions) = Wording(context.systemLocale(), chosen, now())

/** Emits at once, and again whenever the owner's language may have changed. */
internal fun Thereabouts.languageChanges(): Flow<Unit> =
    merge(changes(Event.SETTINGS), context.broadcasts(Intent.ACTION_LOCALE_CHANGED))
