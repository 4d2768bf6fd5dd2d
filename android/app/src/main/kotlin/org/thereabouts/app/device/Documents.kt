package org.thereabouts.app.device

import android.content.Context
import android.content.Intent
import android.net.Uri
import android.provider.OpenableColumns
import androidx.activity.ComponentActivity
import androidx.activity.result.contract.ActivityResultContracts.OpenDocument
import androidx.activity.result.contract.ActivityResultContracts.StartActivityForResult
import androidx.lifecycle.ViewModel
import androidx.lifecycle.ViewModelProvider
import java.io.File
import java.io.FileNotFoundException
import java.io.IOException
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.launch
import kotlinx.coroutines.withContext
import org.thereabouts.android.thereabouts
import org.thereabouts.app.pages
import org.thereabouts.screens.FilePurpose
import org.thereabouts.screens.OutgoingFile

/** Files in and out through the system's picker, which takes no permission. Copying goes on if the activity ends. */
internal class Documents(activity: ComponentActivity) {
    /** Keeps the pending file, since the activity may be recreated while the picker is open. */
    class Waiting : ViewModel() {
        var file: OutgoingFile? = null
    }

    private val app: Context = activity.applicationContext
    private val waiting = ViewModelProvider(activity)[Waiting::class.java]

    private val pickers = FilePurpose.entries.associateWith { purpose ->
        activity.registerForActivityResult(OpenDocument()) { uri -> uri?.let { copyIn(purpose, it) } }
    }
    private val saver = activity.registerForActivityResult(StartActivityForResult()) { result ->
        result.data?.data?.let { copyOut(waiting.file, it) }
    }

    /** Providers know no media type for most of these files, so any may be picked. */
    fun pick(purpose: FilePurpose) = pickers.getValue(purpose).launch(arrayOf("*/*"))

    fun save(file: OutgoingFile) {
        waiting.file = file
        val intent = Intent(Intent.ACTION_CREATE_DOCUMENT).addCategory(Intent.CATEGORY_OPENABLE)
        saver.launch(intent.setType(file.mediaType).putExtra(Intent.EXTRA_TITLE, file.name))
    }

    private fun copyIn(purpose: FilePurpose, uri: Uri) = copy(failure = "android-file-not-read") {
        val content = app.contentResolver.openInputStream(uri) ?: throw FileNotFoundException()
        content.use { app.pages.takeIn(purpose, nameOf(uri), it) }
    }

    private fun copyOut(file: OutgoingFile?, uri: Uri) = copy(
        failure = "android-file-not-saved",
        success = "android-file-saved"
    ) {
        File(file?.path ?: throw FileNotFoundException()).inputStream().use { content ->
            val target = app.contentResolver.openOutputStream(uri, "wt") ?: throw FileNotFoundException()
            target.use(content::copyTo)
        }
        app.pages.fileSaved()
    }

    /** [failure] and [success] are the ids of messages. */
    private fun copy(failure: String, success: String? = null, work: suspend () -> Unit) {
        app.thereabouts.scope.launch {
            try {
                withContext(Dispatchers.IO) { work() }
                if (success != null) app.say(success)
            } catch (_: IOException) {
                app.say(failure)
            } catch (_: SecurityException) {
                app.say(failure)
            }
        }
    }

    private fun nameOf(uri: Uri): String {
        val rows = app.contentResolver.query(uri, arrayOf(OpenableColumns.DISPLAY_NAME), null, null, null)
        return rows?.use { if (it.moveToFirst()) it.getString(0) else null } ?: uri.lastPathSegment.orEmpty()
    }
}
